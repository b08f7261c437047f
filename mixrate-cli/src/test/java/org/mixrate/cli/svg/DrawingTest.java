package org.mixrate.cli.svg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Value;
import org.xml.sax.InputSource;

class DrawingTest {
    private static String draw(String label, Axis.Kind kind, double... y) {
        List<Integer> rows = IntStream.range(0, y.length).boxed().toList();
        Series series = Series.of(label, Series.Mark.LINE, 0, rows, i -> Value.exact(i), i -> Value.exact(y[i]));
        Chart chart = Chart.of(Axis.of("x", Axis.Kind.LINEAR), Axis.of("y", kind), List.of(series), List.of());
        return new Drawing(Plot.of(chart)).standalone(label, label);
    }

    private static String read(String svg, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(svg)));
    }

    @Test
    void aLineBreaksWhereAValueIsMissingOrHasNoPlace() throws XPathExpressionException {
        String svg = draw("w", Axis.Kind.LOG, 1, 2, Double.NaN, 3, 4, 0, 5, 6, Double.POSITIVE_INFINITY);
        assertThat(read(svg, "//*[@class='data']/@d").replaceAll("[^ML]", "")).isEqualTo("MLMLML");
    }

    @Test
    void aChartWithoutValuesSaysSo() {
        assertThat(draw("w", Axis.Kind.LOG, Double.NaN))
                .contains("no values to draw")
                .doesNotContain("NaN");
    }

    @Test
    void aLabelStaysText() throws XPathExpressionException {
        String svg = draw("</script>]]>&\u0000\u202e\ud800", Axis.Kind.LINEAR, 1, 2);
        String shown = "</script>]]>&<U+0000><U+202E><U+D800>";
        assertThat(read(svg, "//*[local-name()='title']")).isEqualTo(shown);
        assertThat(read(svg, "//*[local-name()='text']")).isEqualTo(shown);
    }
}
