package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.picture.PilotPicture;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceInspection;

/** Describes how a model or a written update was read. */
final class InspectionDescription {
    private static final String TITLE = "How was the model read?";

    private InspectionDescription() {}

    private record Entry(int point, String name, String label, double x, double gradient) {}

    private record Output(String name, double value) {}

    static Report ofModel(SpaceSetup.Sampled setup, SpaceInspection inspection, Arguments arguments) {
        Optional<Sampler> sampler = SamplerFlags.optionalSampler(arguments);
        List<Entry> entries = new ArrayList<>();
        List<Fields> points = new ArrayList<>();
        for (SpaceInspection.Point point : inspection.points()) {
            points.add(new Fields().add("x", Value.numbers(point.x())).addAll(figures(point)));
            for (int k = 0; k < point.x().size(); k++)
                entries.add(new Entry(
                        points.size(),
                        setup.coordinates().get(k),
                        setup.labels().get(k),
                        point.x().get(k),
                        point.gradient().get(k)));
        }
        Fields fields = setup.fields()
                .add("sampler", Value.words(sampler))
                .add("outputs", Value.names(setup.outputs()))
                .addAll(figures(inspection.points().get(0)))
                .add("points", new Value.Series(points));
        Table<Entry> table = columns(new Table<>(entries).column("point", entry -> new Value.Count(entry.point())));
        List<Entry> first = entries.subList(0, setup.coordinates().size());
        return new Report(inspection, fields, table, () -> story(setup, sampler, inspection, entries))
                .illustrated(() -> new Gallery(
                        TITLE, setup.posterior().model().toString(), "", "", List.of(budget -> gradient(first))));
    }

    private static Fields figures(SpaceInspection.Point point) {
        return new Fields()
                .add("logDensity", Value.evaluated(point.logDensity()))
                .add("gradient", Value.numbers(point.gradient()))
                .add("values", Value.numbers(point.outputs()));
    }

    private static Table<Entry> columns(Table<Entry> table) {
        return numbers(table.column("coordinate", entry -> new Value.Name(entry.name())))
                .column("label", entry -> new Value.Name(entry.label()));
    }

    private static Table<Entry> numbers(Table<Entry> table) {
        return table.column("x", "value", entry -> Value.exact(entry.x()))
                .column("gradient", entry -> Value.evaluated(entry.gradient()));
    }

    private static List<Block> story(
            SpaceSetup.Sampled setup, Optional<Sampler> sampler, SpaceInspection inspection, List<Entry> entries) {
        int d = setup.coordinates().size();
        List<Block> story = new ArrayList<>();
        for (int i = 0; i < inspection.points().size(); i++) {
            SpaceInspection.Point point = inspection.points().get(i);
            String read = "The model was read as " + setup.posterior().model()
                    + (setup.posterior().mass() instanceof Mass.Given given ? ", with a " + given + " mass" : "")
                    + sampler.map(named -> ", and the sampler as " + named).orElse("") + ". A sampler moves "
                    + Names.count(d, "coordinate") + ", on the unconstrained scale. ";
            story.add(new Block.Paragraph((i == 0 ? read : "") + "At "
                    + (inspection.points().size() > 1 ? "point " + (i + 1) : "the point below")
                    + " its log density, with the Jacobian and up to a constant, is "
                    + Value.evaluated(point.logDensity()).text() + "."));
            story.addAll(Excerpt.first(
                    entries.subList(i * d, (i + 1) * d),
                    rows -> numbers(new Table<>(rows).column("coordinate", entry -> new Value.Name(entry.label())))));
            if (point.outputs().equals(point.x())) continue;
            List<Output> outputs = new ArrayList<>();
            for (double value : point.outputs())
                outputs.add(new Output(setup.outputs().get(outputs.size()), value));
            story.addAll(Excerpt.first(
                    outputs,
                    rows -> new Table<>(rows)
                            .column("parameter", row -> new Value.Name(row.name()))
                            .column("value", row -> Value.evaluated(row.value()))));
        }
        return story;
    }

    private static Picture gradient(List<Entry> entries) {
        List<Integer> places = IntStream.range(0, entries.size()).boxed().toList();
        Series dots = Series.of(
                "gradient",
                Series.Mark.DOTS,
                0,
                places,
                k -> new Value.Figure(k + 1, place -> entries.get(k).label()),
                k -> Value.evaluated(entries.get(k).gradient()));
        Chart chart = Chart.of(
                Axis.of("coordinate", Axis.Kind.COUNT).including(0),
                Axis.of("gradient", Axis.Kind.LINEAR).including(0),
                List.of(dots),
                List.of(Rule.atY("", 0)));
        return new Picture(
                "The gradient",
                "The slope of the log density in each unconstrained coordinate, at the first point.",
                Plot.of(chart),
                columns(new Table<>(entries)),
                false);
    }

    static Report ofUpdate(SpaceSetup.Written setup) {
        Sweep sweep = setup.sweep();
        List<Support> supports = sweep.supports();
        List<Integer> places = IntStream.range(0, sweep.dimension()).boxed().toList();
        Function<List<Integer>, Table<Integer>> bounds = rows -> new Table<>(rows)
                .column("coordinate", k -> new Value.Name(setup.coordinates().get(k)))
                .column("lower", k -> Value.exact(supports.get(k).lower()))
                .column("upper", k -> Value.exact(supports.get(k).upper()));
        Fields fields = setup.fields()
                .add("draws", new Value.Count(sweep.draws()))
                .add("continuous", new Value.Truth(sweep.isContinuous()))
                .add("bounds", bounds.apply(places));
        String read = "The update was read as " + sweep + ". Its state has "
                + Names.count(sweep.dimension(), "coordinate") + ", and a step takes "
                + Names.count(sweep.draws(), "draw") + "."
                + (sweep.isContinuous()
                        ? ""
                        : " A step may jump as the state changes, so mixrate profile gives no upper end for W(x).")
                + " mixrate sample shows its stationary law.";
        Supplier<List<Block>> story =
                () -> Stream.concat(Stream.of(new Block.Paragraph(read)), Excerpt.first(places, bounds).stream())
                        .toList();
        return new Report(
                        new SpaceInspection(List.of(), List.<org.mixrate.reason.Reason>of()),
                        fields,
                        bounds.apply(places),
                        story)
                .illustrated(() -> new Gallery(
                        TITLE,
                        sweep.toString(),
                        "",
                        "",
                        List.of(budget -> {
                            setup.chain().sample(1);
                            return PilotPicture.of(setup.chain().pilot(), setup.coordinates());
                        }),
                        true));
    }
}
