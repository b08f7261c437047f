package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceInspection;

/** Describes how a model was read, by its log density and gradient at some points. */
final class SpaceInspectionDescription extends Description<SpaceInspection> {
    static final String TITLE = "How was the model read?";

    private final SpaceSetup.Sampled setup;
    private final Optional<Sampler> sampler;

    /** One coordinate of one point, which is counted from 1. */
    private record Entry(int point, String name, String label, double x, double gradient) {}

    SpaceInspectionDescription(SpaceSetup.Sampled setup, Optional<Sampler> sampler, SpaceInspection inspection) {
        super(
                TITLE,
                Subject.plain(setup.posterior.model().toString(), setup.target().fields()),
                inspection);
        this.setup = setup;
        this.sampler = sampler;
    }

    Report report() {
        return report(() -> Gallery.of("", budget -> gradient(entries(0))));
    }

    @Override
    protected Fields fields() {
        List<Fields> points = new ArrayList<>();
        for (SpaceInspection.Point point : result.points())
            points.add(new Fields().add("x", Value.numbers(point.x())).addAll(figures(point)));
        return new Fields()
                .add("sampler", Value.words(sampler))
                .add("outputs", Value.names(setup.outputs))
                .addAll(figures(result.points().get(0)))
                .add("points", new Value.Series(points));
    }

    @Override
    public Table<?> table() {
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < result.points().size(); i++) entries.addAll(entries(i));
        return columns(new Table<>(entries).counts("point", entry -> entry.point()));
    }

    private List<Entry> entries(int index) {
        List<Double> x = result.points().get(index).x();
        List<Double> gradient = result.points().get(index).gradient();
        List<Entry> entries = new ArrayList<>();
        for (int k = 0; k < x.size(); k++)
            entries.add(new Entry(index + 1, setup.coordinates.get(k), setup.labels.get(k), x.get(k), gradient.get(k)));
        return entries;
    }

    private static Fields figures(SpaceInspection.Point point) {
        return new Fields()
                .add("logDensity", Value.evaluated(point.logDensity()))
                .add("gradient", Value.numbers(point.gradient()))
                .add("values", Value.numbers(point.outputs()));
    }

    private static Table<Entry> columns(Table<Entry> table) {
        return numbers(table.names("coordinate", entry -> entry.name())).names("label", entry -> entry.label());
    }

    private static Table<Entry> numbers(Table<Entry> table) {
        return table.column("x", "value", entry -> Value.exact(entry.x()))
                .column("gradient", entry -> Value.evaluated(entry.gradient()));
    }

    @Override
    protected void tell(Story story) {
        story.say("The model was read as " + subject.text()
                + (setup.posterior.mass() instanceof Mass.Given given ? ", with a " + given + " mass" : "")
                + sampler.map(named -> ", and the sampler as " + named).orElse("") + ".");
        story.say("A sampler moves " + Names.count(setup.coordinates.size(), "coordinate")
                + ", on the unconstrained scale.");
        for (int i = 0; i < result.points().size(); i++) {
            SpaceInspection.Point point = result.points().get(i);
            String density = "At " + (result.points().size() > 1 ? "point " + (i + 1) : "the point below")
                    + " its log density, with the Jacobian and up to a constant, is "
                    + Value.evaluated(point.logDensity()).text() + ".";
            if (i == 0) story.say(density);
            else story.add(density);
            story.add(Excerpt.first(numbers(new Table<>(entries(i)).names("coordinate", Entry::label))));
            if (point.outputs().equals(point.x())) continue;
            List<Double> values = point.outputs();
            story.add(Excerpt.first(new Table<>(Table.indices(values.size()))
                    .names("parameter", setup.outputs::get)
                    .column("value", k -> Value.evaluated(values.get(k)))));
        }
    }

    private static Picture gradient(List<Entry> entries) {
        Series dots = Series.of(
                "gradient",
                Series.Mark.DOTS,
                0,
                Table.indices(entries.size()),
                k -> new Value.Figure(k + 1, place -> entries.get(k).label()),
                k -> Value.evaluated(entries.get(k).gradient()));
        Axis places = Axis.of("coordinate", Axis.Kind.COUNT).including(0);
        Chart chart = Chart.of(places, Axis.linear("gradient").including(0), dots, Rule.atY("", 0));
        String caption = "The slope of the log density in each unconstrained coordinate, at the first point.";
        return new Picture("The gradient", caption, Plot.of(chart), columns(new Table<>(entries)));
    }
}
