package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.command.Headline;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Direction;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;

/** Describes a {@link SpaceRate}. */
record RateDescription(Subject subject, SpaceRate rate) {
    /** An interval is wide if its lower end stands for a convergence that is so many times as fast as its upper. */
    private static final double LOOSE = 3;

    static final String RESONANCE =
            "in some direction its moves land near where they began or near the mirror image, which no acceptance rule sees";

    Report report(Gallery.Sketch pilot) {

        Report report = new Report(
                rate,
                subject.fields().addAll(fields(rate)),
                Table.rowOf(subject.fields().addAll(row(rate))),
                this::story);
        String terms =
                "The rate is the factor by which one step shrinks the slowest difference between the chain's law and its limit.";
        return report.illustrated(() -> new Gallery(
                "How fast does the chain converge?",
                subject.text(),
                "",
                terms,
                new RatePictures(rate).sketches(pilot)));
    }

    static Fields fields(SpaceRate rate) {
        return scalars(rate)
                .add("interval", Value.ends(rate.interval()))
                .add("bulkInterval", Value.ends(rate.bulkInterval()))
                .add("direction", Phrases.terms(rate.direction()));
    }

    static Fields row(SpaceRate rate) {
        return scalars(rate)
                .addAll(ends("interval", rate.interval()))
                .addAll(ends("bulkInterval", rate.bulkInterval()))
                .add("direction", Phrases.names(rate.direction()))
                .add("directionLabel", Phrases.words(rate.direction()));
    }

    private static Fields ends(String key, Optional<Interval> interval) {
        return new Fields()
                .add(key + "Lower", Value.exact(interval.map(Interval::lower).orElse(Double.NaN)))
                .add(key + "Upper", Value.exact(interval.map(Interval::upper).orElse(Double.NaN)));
    }

    /** The line's keys that have no figure in R^d are there too, so that one program can read both. */
    private static Fields scalars(SpaceRate rate) {
        Fields fields = new Fields().add("verdict", Value.name(rate.verdict())).add("reason", rate.reason());
        for (Headline line : lines(rate)) fields.add(line.key(), line.figure());
        return fields.add("resonant", new Value.Truth(rate.resonant()))
                .add("supW", Value.MISSING)
                .add("supWPointwise", Value.MISSING)
                .add("curvature", Value.MISSING);
    }

    private static Value.Figure bulk(SpaceRate rate) {
        Interval ends = rate.bulkInterval().orElse(new Interval(0, 0));
        double error = (ends.upper() - ends.lower()) / 2;
        return Value.figure(
                rate.bulkRate(), value -> Digits.estimate(value, Math.min(error, value / 3) / 10, ends.lower()));
    }

    private static List<Headline> lines(SpaceRate rate) {
        return List.of(
                new Headline(
                        "rate",
                        "rate",
                        Value.figure(rate.rate(), Digits::upperBound),
                        "holds from every start, with 95% confidence"),
                new Headline(
                        "rateLower",
                        "lower limit",
                        Value.figure(rate.rateLower(), Digits::lowerBound),
                        "no valid rate is smaller, with 95% confidence"),
                new Headline(
                        "bulkRate", "bulk rate", bulk(rate), "the slowest decay that a typical run sees; no bound"),
                new Headline(
                        "coupledRate",
                        "coupled rate",
                        Value.figure(
                                rate.coupledRate(),
                                value -> Digits.estimate(value, Math.min(value, Math.abs(1 - value)) / 300)),
                        "the decay of the mean distance between coupled chains"),
                new Headline(
                        "acceptance",
                        "acceptance",
                        Value.figure(rate.acceptance(), Digits::percent),
                        "the share of moves that are taken"));
    }

    static String withheld(String name, SpaceRate rate) {
        return Verdicts.withheld(name, rate.verdict(), rate.reason());
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer())));
        List<Headline> known = lines(rate).stream()
                .filter(line -> !Double.isNaN(line.figure().value()))
                .toList();
        if (!known.isEmpty()) story.add(Headline.table(known));
        if (rate.bulkRate().isPresent() || rate.rate().isPresent()) story.add(new Block.Paragraph(meaning()));
        story.add(subject.closing(rate));
        return story;
    }

    private String answer() {
        String resonance = rate.resonant()
                ? " HMC resonates: " + RESONANCE + ". Change the path's length, step × leapfrogs, by a quarter."
                : "";
        String slowest = rate.direction().map(RateDescription::slowest).orElse("");
        String bulk = rate.bulkRate().isEmpty() ? "" : bulkSentence() + slowest + resonance;
        if (rate.rate().isPresent()) {
            return "The chain converges to " + subject.limit() + " from every start, at a rate between "
                    + Digits.lowerBound(rate.interval().orElseThrow().lower()) + " and "
                    + Digits.upperBound(rate.rate().getAsDouble()) + " a step (95% interval). " + bulk;
        }
        if (bulk.isEmpty()) return withheld("chain", rate) + slowest + resonance;
        return bulk + " " + withheld("chain", rate);
    }

    private static String slowest(Direction direction) {
        String leader = direction.terms().get(0).label();
        String name = leader.endsWith("²")
                ? "The spread of " + leader.substring(0, leader.length() - 1)
                : "The coordinate " + leader;
        return " " + name + " is the slowest"
                + (direction.toString().equals(leader) ? "." : " (in the combination " + direction + ").");
    }

    private String bulkSentence() {
        Interval interval = rate.bulkInterval().orElseThrow();
        double halving = Math.log(0.5) / Math.log(rate.bulkRate().getAsDouble());
        return "A typical run forgets its past at the bulk rate " + bulk(rate).text() + " a step (95% interval "
                + Digits.lowerBound(interval.lower()) + " to " + Digits.upperBound(interval.upper()) + ")"
                + (halving > 1.5
                        ? ": it halves what it remembers in about "
                                + Digits.steps(Double.parseDouble(Numbers.text((double) Math.round(halving), 2)))
                        : "")
                + ".";
    }

    private String meaning() {
        if (rate.rate().isPresent()) {
            return "The rate holds because " + rate.reason() + ". It says how the distance falls in the long run;"
                    + " mixrate burnin gives the steps from a start."
                    + (Math.log(rate.rateLower().orElse(0))
                                    < LOOSE * Math.log(rate.rate().getAsDouble())
                            ? " The upper end is safe, but may be far above the true rate; the bulk rate is the figure to tune by."
                            : "")
                    + (rate.bulkInterval()
                                    .filter(bulk -> bulk.lower() > rate.rate().getAsDouble())
                                    .isPresent()
                            ? " Over its first steps this chain forgets more slowly, as one without detailed balance can."
                            : "");
        }
        return "A geometric rate must hold from every start, however far out, and many sound runs have none that can be"
                + " shown. The bulk rate is the figure to tune by, and mixrate burnin checks the start that you use.";
    }
}
