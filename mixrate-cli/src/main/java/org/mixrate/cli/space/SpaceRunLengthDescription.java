package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.RunGoal;
import org.mixrate.cli.describe.RunLengthDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/** Adds to the longest run's description a row for every quantity, and the reason for each that has none. */
final class SpaceRunLengthDescription extends RunLengthDescription<SpaceRunLength> {
    private static final int MOST_BARS = 7;
    private static final int MOST_NAMED = 4;

    private final String kind;
    private final String every;

    /** {@code kind} is what one of several quantities is called, and {@code every} a phrase for all of them. */
    SpaceRunLengthDescription(Subject subject, String kind, String every, SpaceRunLength length, RunGoal goal) {
        super(subject, length.of(), goal, length);
        this.kind = kind;
        this.every = every;
    }

    @Override
    protected Fields fields() {
        List<Fields> omitted = new ArrayList<>();
        for (Omitted one : result.omitted())
            omitted.add(
                    new Fields().add("of", one.name()).add("label", one.label()).add("reason", one.cause()));
        return super.fields()
                .add("label", result.label())
                .add("means", table(result.rows()))
                .add("omitted", new Value.Series(omitted));
    }

    @Override
    public Table<?> table() {
        return isList() ? table(result.rows()) : super.table();
    }

    @Override
    protected void tell(Story story) {
        if (result.rows().isEmpty()) {
            close(story.say(refusal(every, result)));
            return;
        }
        List<Row> rows = ordered(Row::steps);
        List<Omitted> omitted = result.omitted();
        Optional<Omitted> unmeasured =
                omitted.stream().filter(one -> !one.inherent()).findFirst();
        // Those that could not be measured are likely the slowest, so the others' steps must not pass for the answer.
        if (unmeasured.isPresent()) {
            story.say(refusal(every, unmeasured.get()));
            story.say("The table has 95% upper limits for all but " + omittedNames() + ", which may need far more.");
        } else {
            Row slowest = rows.get(0);
            story.say(promise(omitted.isEmpty() ? every : every + " but " + omittedNames(), slowest.steps()));
            if (rows.size() > 1) story.say("The one that needs the most is " + slowest.label() + ".");
            story.say("The steps are a 95% upper limit.");
            if (!omitted.isEmpty())
                story.say("There is no figure for " + omitted.get(0).label() + ", because "
                        + omitted.get(0).reason() + ".");
            if (omitted.size() > 1) story.say("--json gives the reason for each.");
        }
        close(story.add(Excerpt.first(figures(new Table<>(rows).names("of", Row::label)))));
    }

    private boolean isList() {
        return !result.rows().isEmpty()
                && result.rows().size() + result.omitted().size() > 1;
    }

    private Table<Row> table(List<Row> rows) {
        return figures(new Table<>(rows).names("of", row -> row.name())).names("label", row -> row.label());
    }

    /** A far quantile's spread is many times its law's, so it keeps the digits that its run gives it. */
    private Value.Figure estimate(Row row) {
        if (Double.isNaN(row.sd())) return Value.rough(row.mean());
        double resolution = row.sd() / (goal.quantile().isPresent() ? Math.max(100, Math.sqrt(row.steps())) : 100);
        return new Value.Figure(row.mean(), mean -> Digits.estimate(mean, resolution));
    }

    private Value.Figure time(Row row) {
        return Value.rough(row.autocorrelationTime().value());
    }

    private Table<Row> figures(Table<Row> table) {
        table.column("steps", row -> Value.steps(row.steps()))
                .column("autocorrelationTime", "τ", this::time)
                .column("autocorrelationTimeError", "±", row -> Value.error(Optional.of(row.autocorrelationTime())))
                .column(estimand(), this::estimate);
        return goal.quantile().isPresent() ? table : table.column("sd", row -> Value.rough(row.sd()));
    }

    private List<Row> ordered(ToDoubleFunction<Row> size) {
        return result.rows().stream()
                .sorted(Comparator.comparingDouble(size).reversed())
                .toList();
    }

    private String omittedNames() {
        List<String> names = new ArrayList<>(
                result.omitted().stream().limit(MOST_NAMED).map(Omitted::label).toList());
        int more = result.omitted().size() - names.size();
        String last = more > 0 ? Numbers.count(more) + " more" : names.remove(names.size() - 1);
        return names.isEmpty() ? last : String.join(", ", names) + " and " + last;
    }

    Gallery gallery(Gallery.Sketch pilot) {
        return RunLengthGallery.of(result, goal, isList() ? budget -> draw() : pilot);
    }

    private Picture draw() {
        List<Row> rows = ordered(row -> time(row).value());
        List<Row> longest = rows.subList(0, Math.min(MOST_BARS, rows.size()));
        List<Bars.Bar> bars = Bars.each(longest, Row::label, this::time);
        String caption = "The " + bars.size() + " longest autocorrelation times.";
        return Picture.ofBars(
                "The slowest " + kind + "s", caption, "steps for one independent draw", bars, table(rows));
    }
}
