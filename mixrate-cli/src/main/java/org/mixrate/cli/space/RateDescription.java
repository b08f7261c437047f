package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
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
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;

/** Describes a {@link SpaceRate}. */
record RateDescription(Subject subject, String scale, SpaceRate rate) {
    static final String RESONANCE =
            "it accepts nearly every move, yet lands near where it began or near the mirror image, which no acceptance rule sees";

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
                .add("direction", Phrases.terms(rate.direction()));
    }

    static Fields row(SpaceRate rate) {
        return scalars(rate)
                .add(
                        "intervalLower",
                        Value.exact(rate.interval().map(Interval::lower).orElse(Double.NaN)))
                .add(
                        "intervalUpper",
                        Value.exact(rate.interval().map(Interval::upper).orElse(Double.NaN)))
                .add("direction", Phrases.words(rate.direction()));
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

    private static List<Headline> lines(SpaceRate rate) {
        double error = rate.interval()
                .map(interval -> (interval.upper() - interval.lower()) / 2)
                .orElse(0.0);
        return List.of(
                new Headline(
                        "rate",
                        "rate",
                        Value.figure(
                                rate.rate(),
                                value -> Digits.estimate(
                                        value,
                                        Math.min(error, value / 3) / 10,
                                        rate.rateLower().orElse(0))),
                        "the slowest decay found; an estimate, not a bound"),
                new Headline(
                        "rateLower",
                        "lower limit",
                        Value.figure(rate.rateLower(), Digits::lowerBound),
                        "no valid rate is smaller, with 95% confidence"),
                new Headline(
                        "coupledRate",
                        "coupled rate",
                        Value.figure(
                                rate.coupledRate(),
                                value -> Digits.estimate(value, Math.min(value, Math.abs(1 - value)) / 30)),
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
        if (rate.rate().isPresent()) {
            story.add(new Block.Paragraph((rate.direction().isPresent()
                            ? "The rate is that of the slowest combination of the coordinates, their squares and the log density, in stationary chains."
                            : "The estimate is the decay of coupled chains, because " + rate.reason() + ".")
                    + " It describes the bulk: a start far out may take longer, which mixrate burnin measures."));
        }
        story.add(subject.closing(rate));
        return story;
    }

    private String answer() {
        String resonance = rate.resonant()
                ? " HMC resonates: " + RESONANCE + ". Change the path's length, step × leapfrogs, by a quarter."
                : "";
        String slowest = rate.direction()
                .map(direction -> " The slowest direction found is " + direction
                        + (scale.isEmpty() ? "." : ", on the unconstrained scale."))
                .orElse("");
        if (rate.rate().isEmpty()) return withheld("chain", rate) + slowest + resonance;
        Interval interval = rate.interval().orElseThrow();
        double halving = Math.log(0.5) / Math.log(rate.rate().getAsDouble());
        return "The chain converges to "
                + subject.limit()
                + " at an estimated rate of "
                + lines(rate).get(0).figure().text() + " a step (95% interval " + Digits.lowerBound(interval.lower())
                + " to " + Digits.upperBound(interval.upper()) + ")"
                + (halving > 1.5
                        ? ": it halves what it remembers in about "
                                + Digits.steps(Double.parseDouble(Numbers.text((double) Math.round(halving), 2)))
                        : "")
                + "." + slowest + resonance;
    }
}
