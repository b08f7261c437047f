package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.picture.CurvatureGallery;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceCurvature.Entry;

/** Describes a {@link SpaceCurvature}. */
record CurvatureDescription(SpaceSetup setup, Subject subject, SpaceCurvature curvature) {
    Report report() {
        Table<Integer> figures = figures(new Table<>(all()));
        List<Fields> pairs = new ArrayList<>();
        for (int i : all()) {
            pairs.add(new Fields()
                    .add("x", Value.numbers(pair(i).x()))
                    .add("y", Value.numbers(pair(i).y()))
                    .addAll(figures.fieldsOf(Optional.of(i))));
        }
        Table<Integer> table = figures(numbered(all()));
        addCoordinates(table, "x.", Entry::x);
        addCoordinates(table, "y.", Entry::y);
        Fields fields = subject.fields()
                .add("drawn", new Value.Truth(curvature.drawn()))
                .add("pairs", new Value.Series(pairs))
                .add("curvature", Value.MISSING);
        return new Report(curvature, fields, table, this::story)
                .illustrated(() -> new Gallery(
                        "Does one step bring two states closer?",
                        subject.text(),
                        "",
                        CurvatureGallery.TERMS,
                        List.of(budget -> draw(table))));
    }

    private List<Integer> all() {
        return IntStream.range(0, curvature.pairs().size()).boxed().toList();
    }

    private Entry pair(int index) {
        return curvature.pairs().get(index);
    }

    private static Table<Integer> numbered(List<Integer> rows) {
        return new Table<>(rows).column("pair", i -> new Value.Count(i + 1));
    }

    private void addCoordinates(Table<Integer> table, String prefix, Function<Entry, List<Double>> point) {
        IntStream.range(0, setup.coordinates().size())
                .forEach(k -> table.column(
                        prefix + setup.coordinates().get(k),
                        i -> Value.exact(point.apply(pair(i)).get(k))));
    }

    private Table<Integer> bracket(Table<Integer> table) {
        return table.column("gap", "|x − y|", i -> Value.rough(pair(i).distance()))
                .column("kappaLower", "κ at least", this::lower)
                .column("kappaUpper", "at most", this::upper);
    }

    private Table<Integer> figures(Table<Integer> table) {
        Function<Integer, Optional<Estimate>> middle =
                i -> pair(i).kappa().flatMap(ends -> Phrases.middle(ends.lower(), ends.upper()));
        return bracket(table)
                .column("kappa", i -> Value.estimate(middle.apply(i)))
                .column("error", i -> Value.error(middle.apply(i)));
    }

    private Value.Figure lower(int index) {
        return pair(index)
                .kappa()
                .map(ends -> new Value.Figure(ends.lower(), Digits::lowerBound))
                .orElse(Value.MISSING);
    }

    private Value.Figure upper(int index) {
        return pair(index)
                .kappa()
                .map(ends -> new Value.Figure(ends.upper(), Digits::upperBound))
                .orElse(Value.MISSING);
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer())));
        if (all().isEmpty()) return story;
        story.addAll(Excerpt.first(all(), rows -> bracket(numbered(rows))));
        story.add(new Block.Paragraph(
                "κ lies between what a coupling of the two steps achieves and what a test function rules out;"
                        + " each end includes the simulation's error. Other pairs may have a smaller κ, so this gives no rate."
                        + " For very close points the bracket is wide, and mixrate profile gives its limit."
                        + (setup.scale().isEmpty() ? "" : " Points and distances are on the unconstrained scale.")
                        + (curvature.drawn() ? " --csv lists the points." : "")));
        story.add(subject.closing(curvature));
        return story;
    }

    private String answer() {
        if (all().stream().allMatch(i -> pair(i).kappa().isEmpty())) return "No pair of points could be judged.";
        long closer = all().stream().filter(i -> lower(i).value() > 0).count();
        String opening = Verdicts.pairedCopies(closer, all().size());
        if (all().size() == 1)
            return opening + " The coarse Ricci curvature between the two points is from " + lower(0).text() + " to "
                    + upper(0).text() + ".";
        long open = all().stream()
                .filter(i -> !(lower(i).value() > 0 || upper(i).value() <= 0))
                .count();
        return opening + (open > 0 ? " For " + Names.count(open, "pair") + " the simulation cannot tell." : "")
                + " The curvature κ is the share of their distance that the step takes off"
                + (curvature.drawn() ? ", and the points are draws from " + subject.goal() + "." : ".");
    }

    private Picture draw(Table<Integer> data) {
        Function<Integer, Value.Figure> gap = i -> Value.rough(pair(i).distance());
        List<Series> ends = List.of(
                Series.of("κ at least", Series.Mark.DOTS, 0, all(), gap, this::lower),
                Series.of("κ at most", Series.Mark.DOTS, 1, all(), gap, this::upper));
        Chart chart = Chart.of(
                Axis.of("distance |x − y|", Axis.Kind.LINEAR).including(0),
                Axis.of("curvature κ", Axis.Kind.LINEAR).including(0),
                ends,
                List.of(Rule.atY("", 0)));
        return new Picture(
                "The bracket on κ(x, y)",
                "The two ends of the bracket for each pair; above 0, one step brings its points closer.",
                Plot.of(chart),
                data,
                false);
    }
}
