package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.cli.svg.Drawing;
import org.mixrate.cli.svg.HoverValues;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;

/** What pictures show, in the cases that the table of commands and chains does not reach. */
class PicturesTest {
    private static Gallery gallery(String line) {
        return Run.report(line).gallery().get();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "thesis --lengths 1.5 --leapfrogs 2",
                "rate" + Run.WALK,
                "rate --log-density '-x^2/2 + (x > 0)' --sampler 'rwm(step=1)'",
                "tune --target 'normal(0, 1)' --sampler rwm",
                "curvature" + Run.WALK + " --pair 0.123,1",
                "curvature --graph examples/karate.txt --pair 0,33"
            })
    void theDataHoldAllThatIsDrawn(String line) throws IOException {
        PictureData.assertWhole(gallery(line));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "burnin --graph examples/karate.txt",
                "rate --graph examples/karate.txt",
                "burnin" + Run.WALK + " --start 30 --tolerance 0.01"
            })
    void aLooseBoundLeavesTheTrueCurveMostOfTheFrame(String line) {
        Drawing drawing = new Drawing(
                gallery(line).sketches().get(0).draw(DrawingBudget.unlimited()).plot());
        HoverValues curve = drawing.traces().get(0).get(0);
        DoubleSummaryStatistics heights =
                curve.spots().stream().mapToDouble(HoverValues.Spot::y).summaryStatistics();
        assertThat(curve.label()).isEqualTo("true distance");
        assertThat(heights.getMax() - heights.getMin()).isGreaterThan(0.6);
    }
}
