package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceProfile.Point;

/** Describes a {@link SpaceProfile}. */
record ProfileDescription(SpaceSetup setup, Subject subject, SpaceProfile profile) {
    /** A person sees so many of the draws. */
    private static final int SHOWN_DRAWS = 12;

    /** Refusals are the trouble where they reach this share. */
    private static final double STUCK = 0.8;

    Report report() {
        List<Fields> points = new ArrayList<>();
        Table<Integer> figures = lineFigures(figures(new Table<>(all())));
        for (int i : all()) {
            points.add(new Fields()
                    .add("x", Value.numbers(point(i).x()))
                    .addAll(figures.fieldsOf(Optional.of(i)))
                    .add("direction", Phrases.terms(point(i).direction())));
        }
        Table<Integer> table = figures(new Table<>(all()).column("point", i -> new Value.Count(i + 1)))
                .column("direction", i -> Phrases.names(point(i).direction()));
        for (int k = 0; k < setup.coordinates().size(); k++) {
            int coordinate = k;
            table.column(
                    setup.coordinates().get(k), i -> Value.exact(point(i).x().get(coordinate)));
        }
        lineFigures(table).column("directionLabel", i -> Phrases.words(point(i).direction()));
        Fields fields = subject.fields()
                .add("drawn", new Value.Truth(profile.drawn()))
                .add(
                        "trouble",
                        trouble()
                                .<Value>map(trend -> new Fields()
                                        .add(
                                                "coordinate",
                                                new Value.Name(
                                                        setup.coordinates().get(trend.coordinate())))
                                        .add("label", new Value.Name(name(trend)))
                                        .add("where", Value.name(trend.side()))
                                        .add("figure", isStuck() ? "rejection" : "wLower")
                                        .add("correlation", Value.exact(trend.correlation())))
                                .orElse(Value.MISSING))
                .add("points", new Value.Series(points));
        return new Report(profile, fields, table, this::story)
                .illustrated(() -> new Gallery(
                        "Where does one step bring nearby states closer?",
                        subject.text(),
                        "",
                        Terms.CONTRACTION + " In many dimensions it is that of the worst direction.",
                        List.of(budget -> new ProfilePicture(setup, subject.goal(), profile, trouble()).draw(table))));
    }

    private List<Integer> all() {
        return IntStream.range(0, profile.points().size()).boxed().toList();
    }

    private Point point(int index) {
        return profile.points().get(index);
    }

    private String name(SpaceProfile.Trend trend) {
        return setup.labels().get(trend.coordinate());
    }

    private Table<Integer> figures(Table<Integer> table) {
        return table.column("wLower", "W at least", i -> lower(point(i)))
                .column("wUpper", "at most", i -> upper(point(i)))
                .column("rejection", i -> new Value.Figure(point(i).rejection(), value -> Digits.fixed(value, 3)));
    }

    /** The line's keys, so that one program can read both. */
    private Table<Integer> lineFigures(Table<Integer> table) {
        Function<Integer, Optional<Estimate>> middle = i -> Phrases.middle(
                point(i).wLower().orElse(Double.NaN), point(i).wUpper().orElse(Double.NaN));
        return table.column("w", i -> Value.estimate(middle.apply(i)))
                .column("wPointwise", i -> Value.MISSING)
                .column("error", i -> Value.error(middle.apply(i)));
    }

    /** Differences leave a few millionths of noise, which is not to push an exact figure to the next digit. */
    static Value.Figure lower(Point point) {
        return Value.figure(point.wLower(), value -> Digits.lowerBound(cleaned(value)));
    }

    static Value.Figure upper(Point point) {
        return Value.figure(point.wUpper(), value -> Digits.upperBound(cleaned(value)));
    }

    private static double cleaned(double value) {
        return Double.parseDouble(Numbers.text(value, 5));
    }

    /** A chain that stays put has W = 1, which a larger W elsewhere would hide. */
    private boolean isStuck() {
        return profile.refusals().isPresent() && profile.points().stream().anyMatch(point -> point.rejection() > STUCK);
    }

    private Optional<SpaceProfile.Trend> trouble() {
        return isStuck() ? profile.refusals() : profile.trend();
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer())));
        if (profile.points().isEmpty()) return story;
        List<Integer> rows = new ArrayList<>(all());
        Optional<SpaceProfile.Trend> trouble = trouble();
        if (profile.drawn()) {
            rows.sort(Comparator.comparingDouble(i -> trouble.isPresent()
                    ? point(i).x().get(trouble.get().coordinate())
                    : -point(i).wLower().orElse(0)));
            int count = Math.min(SHOWN_DRAWS, rows.size());
            List<Integer> sorted = rows;
            rows = IntStream.range(0, count)
                    .mapToObj(j -> sorted.get(j * (sorted.size() - 1) / Math.max(1, count - 1)))
                    .toList();
        }
        Table<Integer> table = new Table<>(rows).column("point", i -> new Value.Count(i + 1));
        trouble.ifPresent(trend ->
                table.column(name(trend), i -> Value.rough(point(i).x().get(trend.coordinate()))));
        story.add(
                figures(table).column("direction", "contracts least along", i -> Phrases.words(point(i).direction())));
        String scale =
                setup.scale().isEmpty() ? "" : " Points, directions and distances are on the unconstrained scale.";
        story.add(new Block.Paragraph(
                "W(x) is the factor by which one step stretches the worst direction at x. Each end of its bracket includes the simulation's error."
                        + " Above 1 it does not rule convergence out; mixrate rate measures that." + scale
                        + (rows.size() < profile.points().size() ? " --csv lists every draw." : "")));
        story.add(subject.closing(profile));
        return story;
    }

    private String answer() {
        if (profile.points().isEmpty()) return "No point could be judged.";
        long below = profile.points().stream()
                .filter(point -> cleaned(point.wUpper().orElse(2)) < 1)
                .count();
        long above = profile.points().stream()
                .filter(point -> cleaned(point.wLower().orElse(0)) >= 1)
                .count();
        long open = profile.points().size() - below - above;
        String counts = Verdicts.nearbyCopies(
                        below, profile.points().size(), profile.drawn() ? "draw" : "point", " in every direction")
                + (open > 0 ? " At " + Numbers.count(open) + " the simulation cannot tell." : "")
                + Verdicts.ifNone(below);
        Optional<SpaceProfile.Trend> trouble = trouble();
        if (trouble.isEmpty()) {
            Point worst = Collections.max(
                    profile.points(),
                    Comparator.comparingDouble(point -> point.wLower().orElse(0)));
            Point widest = Collections.max(
                    profile.points(),
                    Comparator.comparingDouble(point -> point.wUpper().orElse(Double.POSITIVE_INFINITY)));
            return worst.direction()
                            .map(direction -> "A small change in the state has most effect on the next one along "
                                    + direction
                                    + ". There one step multiplies it by W(x), which is at least "
                                    + lower(worst).text()
                                    + (widest.wUpper().isPresent()
                                            ? " and at most " + upper(widest).text()
                                            : "") + ". ")
                            .orElse("")
                    + counts;
        }
        String where = switch (trouble.get().side()) {
            case SMALL -> " is small";
            case LARGE -> " is large";
            case EXTREME -> " is far from its median";
        };
        double most =
                profile.points().stream().mapToDouble(Point::rejection).max().orElseThrow();
        return (below == profile.points().size()
                        ? "The chain forgets its start most slowly where  "
                        : "The trouble is where ")
                + name(trouble.get()) + where + ". There "
                + (isStuck()
                        ? "moves tend to be refused, " + Digits.percent(most)
                                + " of them at the worst draw, and a chain that stays put forgets nothing.  "
                        : "a small change in the state tends to have most effect on the next one. ")
                + counts;
    }
}
