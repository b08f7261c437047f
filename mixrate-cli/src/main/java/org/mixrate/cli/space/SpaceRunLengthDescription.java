package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.RunGoal;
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
import org.mixrate.math.Numbers;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/**
 * Describes a {@link SpaceRunLength}: its longest run as on the line, and then every quantity.
 *
 * @param kind what one of several quantities is called
 * @param every all of them, as a phrase
 */
record SpaceRunLengthDescription(Subject subject, String kind, String every, SpaceRunLength length, RunGoal goal) {
    private static final int MOST_BARS = 7;
    private static final int MOST_NAMED = 4;

    Report report(Gallery.Sketch pilot) {
        Report longest = new RunLengthDescription(subject, length.of(), goal, length.longest()).report();
        Table<Row> table = table(length.rows());
        Table<Omitted> omitted = new Table<>(length.omitted())
                .column("of", one -> new Value.Name(one.name()))
                .column("label", one -> new Value.Name(one.label()))
                .column("reason", one -> new Value.Words(one.reason()));
        Report report = new Report(
                length,
                longest.fields()
                        .add("label", length.label())
                        .add("means", table)
                        .add("omitted", omitted),
                isList() ? table : longest.table(),
                this::story);
        return report.illustrated(
                () -> RunLengthGallery.of(subject.text(), length.longest(), goal, isList() ? budget -> draw() : pilot));
    }

    private boolean isList() {
        return !length.rows().isEmpty()
                && length.rows().size() + length.omitted().size() > 1;
    }

    private Table<Row> table(List<Row> rows) {
        return figures(new Table<>(rows).column("of", row -> new Value.Name(row.name())))
                .column("label", row -> new Value.Name(row.label()));
    }

    /** A far quantile's spread is many times its law's, so it keeps the digits that its run gives it. */
    private double resolution(Row row) {
        return row.sd() / (goal.quantile().isPresent() ? Math.max(100, Math.sqrt(row.steps())) : 100);
    }

    private Table<Row> figures(Table<Row> table) {
        table.column("steps", row -> Value.steps(row.steps()))
                .column(
                        "autocorrelationTime",
                        "τ",
                        row -> Value.rough(row.autocorrelationTime().value()))
                .column("autocorrelationTimeError", "±", row -> Value.error(Optional.of(row.autocorrelationTime())))
                .column(
                        RunLengthDescription.estimand(goal),
                        row -> Double.isNaN(row.sd())
                                ? Value.rough(row.mean())
                                : new Value.Figure(row.mean(), mean -> Digits.estimate(mean, resolution(row))));
        return goal.quantile().isPresent() ? table : table.column("sd", row -> Value.rough(row.sd()));
    }

    private List<Row> ordered(ToDoubleFunction<Row> size) {
        return length.rows().stream()
                .sorted(Comparator.comparingDouble(size).reversed())
                .toList();
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer())));
        if (!length.rows().isEmpty()) {
            story.addAll(Excerpt.first(
                    ordered(Row::steps),
                    rows -> figures(new Table<>(rows).column("of", row -> new Value.Name(row.label())))));
        }
        story.add(subject.closing(length.longest()));
        return story;
    }

    private String answer() {
        if (length.rows().isEmpty())
            return RunLengthDescription.refusal(goal, every, length.longest().reason());
        List<Omitted> omitted = length.omitted();
        Optional<Omitted> unmeasured =
                omitted.stream().filter(one -> !one.inherent()).findFirst();
        // Those that could not be measured are likely the slowest, so the others' steps must not pass for the answer.
        if (unmeasured.isPresent()) {
            return RunLengthDescription.refusal(goal, every, unmeasured.get().reason())
                    + " The table has 95% upper limits for all but " + omittedNames() + ", which may need far more.";
        }
        Row slowest = ordered(Row::steps).get(0);
        String served = omitted.isEmpty() ? every : every + " but " + omittedNames();
        return RunLengthDescription.promise(goal, served, slowest.steps())
                + (length.rows().size() > 1 ? " The one that needs the most is " + slowest.label() + "." : "")
                + " The steps are a 95% upper limit."
                + (omitted.isEmpty()
                        ? ""
                        : " There is no figure for " + omitted.get(0).label() + ", because "
                                + omitted.get(0).reason() + ".")
                + (omitted.size() > 1 ? " --json gives the reason for each." : "");
    }

    private String omittedNames() {
        List<String> names = new ArrayList<>(
                length.omitted().stream().limit(MOST_NAMED).map(Omitted::label).toList());
        int more = length.omitted().size() - names.size();
        String last = more > 0 ? Numbers.count(more) + " more" : names.remove(names.size() - 1);
        return names.isEmpty() ? last : String.join(", ", names) + " and " + last;
    }

    private Picture draw() {
        List<Row> rows = ordered(row -> row.autocorrelationTime().value());
        List<Bars.Bar> bars = rows.stream()
                .limit(MOST_BARS)
                .map(row -> new Bars.Bar(
                        row.label(), Value.rough(row.autocorrelationTime().value())))
                .toList();
        return new Picture(
                "The slowest " + kind + "s",
                "The " + bars.size() + " longest autocorrelation times.",
                Plot.of(new Bars("", Axis.of("steps for one independent draw", Axis.Kind.LINEAR), bars, true)),
                table(rows),
                false);
    }
}
