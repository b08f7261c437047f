package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.cli.describe.ProfileDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.picture.Glossary;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Direction;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceProfile;

/** Adds to a profile's description the bracket on W(x), its direction, and where it is largest. Rows are the numbers of the points. */
final class SpaceProfileDescription extends ProfileDescription<SpaceProfile> {
    /** A person sees so many of the draws. */
    private static final int SHOWN_DRAWS = 12;

    /** Refusals are named as the trouble if their share exceeds this somewhere. It is chosen by judgement. */
    private static final double STUCK = 0.8;

    private final SpaceSetup setup;
    private final List<Integer> all;

    /** A chain that stays put has W = 1, which a larger W elsewhere would hide. */
    private final boolean stuck;

    private final Optional<SpaceProfile.Trend> trouble;

    SpaceProfileDescription(SpaceSetup setup, Subject subject, SpaceProfile profile) {
        super(subject, profile);
        this.setup = setup;
        all = Table.indices(profile.points().size());
        stuck = profile.refusals().isPresent() && mostRejection() > STUCK;
        trouble = stuck ? profile.refusals() : profile.trend();
    }

    @Override
    protected Fields fields() {
        Table<Integer> figures = middles(figures(new Table<>(all)));
        List<Fields> points = new ArrayList<>();
        for (int i : all)
            points.add(new Fields()
                    .add("x", Value.numbers(point(i).x()))
                    .addAll(figures.fieldsOf(Optional.of(i)))
                    .add("direction", Phrases.terms(point(i).direction())));
        return new Fields()
                .add("drawn", result.drawn())
                .add("trouble", trouble.isPresent() ? fields(trouble.get()) : Value.MISSING)
                .add("points", new Value.Series(points));
    }

    private Fields fields(SpaceProfile.Trend trend) {
        return new Fields()
                .add("coordinate", setup.coordinates.get(trend.coordinate()))
                .add("label", label(trend))
                .add("where", Value.name(trend.side()))
                .add("figure", stuck ? "rejection" : "wLower")
                .add("correlation", Value.exact(trend.correlation()));
    }

    @Override
    public Table<Integer> table() {
        Table<Integer> table = figures(numbered(all)).column("direction", i -> Phrases.names(point(i).direction()));
        setup.addCoordinates(table, "", i -> point(i).x());
        return middles(table).column("directionLabel", i -> Phrases.words(point(i).direction()));
    }

    private SpaceProfile.Point point(int index) {
        return result.points().get(index);
    }

    private String label(SpaceProfile.Trend trend) {
        return setup.labels.get(trend.coordinate());
    }

    /** The point's value of the coordinate that shows the trouble, if one does, and else its number. */
    private Value.Figure place(int index) {
        return trouble.isPresent()
                ? Value.rough(point(index).x().get(trouble.get().coordinate()))
                : Value.exact(index + 1);
    }

    private double mostRejection() {
        return all.stream().mapToDouble(i -> point(i).rejection()).max().orElse(0);
    }

    private static Table<Integer> numbered(List<Integer> rows) {
        return new Table<>(rows).counts("point", i -> i + 1);
    }

    private Table<Integer> figures(Table<Integer> table) {
        return table.column("wLower", "W at least", this::lower)
                .column("wUpper", "at most", this::upper)
                .column("rejection", i -> new Value.Figure(point(i).rejection(), value -> Digits.fixed(value, 3)));
    }

    /** The line's keys, so that one program can read both. */
    private Table<Integer> middles(Table<Integer> table) {
        List<Optional<Estimate>> middles =
                result.brackets().stream().map(Phrases::middle).toList();
        return table.column("w", i -> Value.estimate(middles.get(i)))
                .column("wPointwise", i -> Value.MISSING)
                .column("error", i -> Value.error(middles.get(i)));
    }

    private Value.Figure lower(int index) {
        return Value.figure(point(index).wLower(), value -> Digits.lowerBound(cleaned(value)));
    }

    private Value.Figure upper(int index) {
        return Value.figure(point(index).wUpper(), value -> Digits.upperBound(cleaned(value)));
    }

    /** Finite differences leave a few millionths of noise, which should not push an exact figure to the next digit. */
    private static double cleaned(double value) {
        return Double.isFinite(value) ? Double.parseDouble(Numbers.text(value, 5)) : value;
    }

    @Override
    protected long contracting() {
        return count(result.brackets(), w -> cleaned(w.upper()) < 1);
    }

    @Override
    protected void tell(Story story) {
        if (all.isEmpty()) {
            story.say("No point could be judged.");
            return;
        }
        if (trouble.isPresent()) sayTrouble(story, trouble.get());
        else sayWorstDirection(story);
        long open = all.size() - contracting() - count(result.brackets(), w -> cleaned(w.lower()) >= 1);
        story.say(verdict(result.drawn() ? "draw" : "point", " in every direction"));
        if (open > 0) story.say("At " + Numbers.count(open) + " the simulation cannot tell.");
        story.say(ifNoneContracts());
        Table<Integer> table = numbered(result.drawn() ? spreadOfDraws() : all);
        trouble.ifPresent(trend -> table.column(label(trend), this::place));
        story.add(
                figures(table).column("direction", "contracts least along", i -> Phrases.words(point(i).direction())));
        story.add(
                "W(x) is the factor by which one step stretches the worst direction at x. Each end of its bracket includes the simulation's error."
                        + " Above 1 it does not rule convergence out; mixrate rate measures that."
                        + (setup.isTransformed()
                                ? " Points, directions and distances are on the unconstrained scale."
                                : "")
                        + (table.height() < all.size() ? " --csv lists every draw." : ""));
        close(story);
    }

    /** Evenly spaced in the order of the coordinate that shows the trouble, or else of falling W. */
    private List<Integer> spreadOfDraws() {
        List<Integer> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparingDouble(
                i -> trouble.isPresent() ? place(i).value() : -point(i).wLower().orElse(0)));
        int count = Math.min(SHOWN_DRAWS, all.size());
        return IntStream.range(0, count)
                .mapToObj(j -> sorted.get(j * (all.size() - 1) / Math.max(1, count - 1)))
                .toList();
    }

    private void sayWorstDirection(Story story) {
        List<Interval> brackets = result.brackets();
        int worst = Collections.max(
                all, Comparator.comparingDouble(i -> point(i).wLower().orElse(0)));
        int widest = Collections.max(
                all, Comparator.comparingDouble(i -> brackets.get(i).upper()));
        Optional<Direction> direction = point(worst).direction();
        if (direction.isEmpty()) return;
        story.say("A small change in the state has most effect on the next one along " + direction.get() + ".");
        story.say("There one step multiplies it by W(x), which is at least "
                + lower(worst).text()
                + (point(widest).wUpper().isPresent()
                        ? " and at most " + upper(widest).text()
                        : "") + ".");
    }

    private void sayTrouble(Story story, SpaceProfile.Trend trend) {
        String where = label(trend)
                + switch (trend.side()) {
                    case SMALL -> " is small.";
                    case LARGE -> " is large.";
                    case EXTREME -> " is far from its median.";
                };
        story.say((contracting() == all.size()
                        ? "The chain forgets its start most slowly where  "
                        : "The trouble is where ")
                + where);
        story.say(
                stuck
                        ? "There moves tend to be refused, " + Digits.percent(mostRejection())
                                + " of them at the worst draw, and a chain that stays put forgets nothing. "
                        : "There a small change in the state tends to have most effect on the next one.");
    }

    Gallery gallery() {
        return Gallery.of(
                Glossary.CONTRACTION + " In many dimensions it is that of the worst direction.", budget -> draw());
    }

    private Picture draw() {
        Axis x = trouble.isPresent()
                ? Axis.linear(label(trouble.get()))
                : Axis.of("point", Axis.Kind.COUNT).including(0);
        List<Series> ends = List.of(dots("W(x) at least", 0, this::lower), dots("W(x) at most", 1, this::upper));
        Axis w = Axis.of("W(x)", Axis.Kind.FACTOR).including(0).including(1);
        List<Chart> charts = new ArrayList<>(List.of(Chart.of(x, w, ends, List.of(Rule.atY("", 1)))));
        if (mostRejection() > 0) {
            Series refusals = dots("rejection", 2, i -> Value.rough(point(i).rejection()));
            charts.add(Chart.of(x, Axis.share("rejection"), refusals).withHeight(0.45));
        }
        String caption = "The two ends of the bracket on W(x) at each "
                + (result.drawn() ? "draw from " + subject.goal() : "point")
                + "; below 1, one step contracts every direction."
                + (charts.size() > 1 ? " Beneath, the chance that a move is refused." : "");
        return new Picture("The bracket on W(x)", caption, new Plot(1, charts), table());
    }

    private Series dots(String label, int pen, Function<Integer, Value.Figure> y) {
        return Series.of(label, Series.Mark.DOTS, pen, all, this::place, y);
    }
}
