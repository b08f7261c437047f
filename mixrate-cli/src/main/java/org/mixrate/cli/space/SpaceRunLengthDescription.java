package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.cli.command.RunLengthDescription;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Row;

/**
 * Describes a {@link SpaceRunLength}: its longest run as on the line, and then every mean.
 *
 * @param scale see {@link SpaceSetup#scale}
 */
record SpaceRunLengthDescription(Subject subject, String scale, SpaceRunLength length, double error) {
    private static final int MOST_BARS = 7;

    Report report(Gallery.Sketch pilot) {
        Report longest = new RunLengthDescription(subject, length.of(), error, length.longest()).report();
        Table<Row> table = table(length.rows());
        Report report = new Report(
                length,
                longest.fields().add("means", table),
                length.rows().size() > 1 ? table : longest.table(),
                () -> story(longest));
        return report.illustrated(() -> RunLengthGallery.of(
                subject.text(), length.longest(), error, length.rows().size() > 1 ? budget -> draw() : pilot));
    }

    private static Table<Row> table(List<Row> rows) {
        return new Table<>(rows)
                .column("of", row -> new Value.Name(row.name()))
                .column("steps", row -> Value.steps(row.steps()))
                .column(
                        "autocorrelationTime",
                        "τ",
                        row -> Value.rough(row.autocorrelationTime().value()))
                .column("autocorrelationTimeError", "±", row -> Value.error(Optional.of(row.autocorrelationTime())))
                .column("mean", row -> new Value.Figure(row.mean(), mean -> Digits.estimate(mean, row.sd() / 100)))
                .column("sd", row -> Value.rough(row.sd()));
    }

    private List<Row> ordered(ToDoubleFunction<Row> size) {
        return length.rows().stream()
                .sorted(Comparator.comparingDouble(size).reversed())
                .toList();
    }

    private List<Block> story(Report longest) {
        List<Block> story = new ArrayList<>(longest.story().get());
        if (length.rows().isEmpty()) return List.of(story.get(0), story.get(story.size() - 1));
        String more = length.rows().size() == 1
                ? ""
                : " No other coordinate needs more"
                        + (scale.isEmpty()
                                ? "."
                                : "; all are on the unconstrained scale, and --of names a parameter on its own.");
        story.set(
                0,
                new Block.Paragraph(((Block.Paragraph) story.get(0)).text() + " That is the 95% upper limit." + more));
        story.remove(1);
        story.addAll(1, Excerpt.first(ordered(Row::steps), SpaceRunLengthDescription::table));
        return story;
    }

    private Picture draw() {
        List<Row> rows = ordered(row -> row.autocorrelationTime().value());
        List<Bars.Bar> bars = rows.stream()
                .limit(MOST_BARS)
                .map(row -> new Bars.Bar(
                        row.name(), Value.rough(row.autocorrelationTime().value())))
                .toList();
        return new Picture(
                "The slowest coordinates",
                "The " + bars.size() + " longest autocorrelation times.",
                Plot.of(new Bars("", Axis.of("steps for one independent draw", Axis.Kind.LINEAR), bars, true)),
                table(rows),
                false);
    }
}
