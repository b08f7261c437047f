package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.CurvatureDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceCurvature;

/** Adds to a curvature's description the bracket on each κ. Rows are the numbers of the pairs. */
final class SpaceCurvatureDescription extends CurvatureDescription<SpaceCurvature> {
    private final SpaceSetup setup;
    private final List<Integer> all;

    SpaceCurvatureDescription(SpaceSetup setup, Subject subject, SpaceCurvature curvature) {
        super(TITLE, subject, curvature);
        this.setup = setup;
        all = Table.indices(curvature.pairs().size());
    }

    @Override
    protected Fields fields() {
        Table<Integer> figures = figures(new Table<>(all));
        List<Fields> pairs = new ArrayList<>();
        for (int i : all)
            pairs.add(new Fields()
                    .add("x", Value.numbers(pair(i).x()))
                    .add("y", Value.numbers(pair(i).y()))
                    .addAll(figures.fieldsOf(Optional.of(i))));
        return new Fields()
                .add("drawn", result.drawn())
                .add("pairs", new Value.Series(pairs))
                .pad("curvature");
    }

    @Override
    public Table<Integer> table() {
        Table<Integer> table = figures(numbered());
        setup.addCoordinates(table, "x.", i -> pair(i).x());
        setup.addCoordinates(table, "y.", i -> pair(i).y());
        return table;
    }

    private SpaceCurvature.Entry pair(int index) {
        return result.pairs().get(index);
    }

    private Table<Integer> numbered() {
        return new Table<>(all).counts("pair", i -> i + 1);
    }

    private Table<Integer> bracket(Table<Integer> table) {
        return table.column("gap", "|x − y|", this::gap)
                .column("kappaLower", "κ at least", this::lower)
                .column("kappaUpper", "at most", this::upper);
    }

    private Table<Integer> figures(Table<Integer> table) {
        IntFunction<Optional<Estimate>> middle = i -> pair(i).kappa().flatMap(Phrases::middle);
        return bracket(table)
                .column("kappa", i -> Value.estimate(middle.apply(i)))
                .column("error", i -> Value.error(middle.apply(i)));
    }

    private Value.Figure gap(int index) {
        return Value.rough(pair(index).distance());
    }

    private Value.Figure lower(int index) {
        Optional<Interval> kappa = pair(index).kappa();
        return kappa.isPresent() ? new Value.Figure(kappa.get().lower(), Digits::lowerBound) : Value.MISSING;
    }

    private Value.Figure upper(int index) {
        Optional<Interval> kappa = pair(index).kappa();
        return kappa.isPresent() ? new Value.Figure(kappa.get().upper(), Digits::upperBound) : Value.MISSING;
    }

    @Override
    protected void tell(Story story) {
        if (result.pairs().stream().allMatch(pair -> pair.kappa().isEmpty())) {
            story.say("No pair of points could be judged.");
        } else if (all.size() == 1) {
            story.say(verdict())
                    .say("The coarse Ricci curvature between the two points is from " + lower(0).text() + " to "
                            + upper(0).text() + ".");
        } else {
            long open = count(result.brackets(), kappa -> !(kappa.lower() > 0 || kappa.upper() <= 0));
            story.say(verdict());
            if (open > 0) story.say("For " + Names.count(open, "pair") + " the simulation cannot tell.");
            story.say(MEANING + (result.drawn() ? ", and the points are draws from " + subject.goal() + "." : "."));
        }
        if (all.isEmpty()) return;
        story.add(Excerpt.first(bracket(numbered())));
        story.add("κ lies between what a coupling of the two steps achieves and what a test function rules out;"
                + " each end includes the simulation's error. Other pairs may have a smaller κ, so this gives no rate."
                + " For very close points the bracket is wide, and mixrate profile gives its limit."
                + (setup.isTransformed() ? " Points and distances are on the unconstrained scale." : "")
                + (result.drawn() ? " --csv lists the points." : ""));
        close(story);
    }

    Picture draw() {
        List<Series> ends = List.of(
                Series.of("κ at least", Series.Mark.DOTS, 0, all, this::gap, this::lower),
                Series.of("κ at most", Series.Mark.DOTS, 1, all, this::gap, this::upper));
        Axis gaps = Axis.linear("distance |x − y|").including(0);
        Chart chart = Chart.of(gaps, Axis.linear("curvature κ").including(0), ends, List.of(Rule.atY("", 0)));
        String caption = "The two ends of the bracket for each pair; above 0, one step brings its points closer.";
        return new Picture("The bracket on κ(x, y)", caption, Plot.of(chart), table());
    }
}
