package org.mixrate.cli.space;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.describe.Headline;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Direction;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;

/** Adds to a rate's description the bulk rate, its slowest direction, and the decay of coupled chains. */
final class SpaceRateDescription extends RateDescription<SpaceRate> {
    static final String RESONANCE =
            "in some direction its moves land near where they began or near the mirror image, which no acceptance rule sees";

    /** An interval is called wide if its lower end stands for a convergence so many times as fast as its upper; by judgement. */
    private static final double LOOSE = 3;

    /** What the bulk rate is of, if not of the whole state. */
    private final Optional<String> quantity;

    SpaceRateDescription(Subject subject, Optional<String> quantity, SpaceRate rate) {
        super(subject, rate);
        this.quantity = quantity;
    }

    @Override
    protected List<Headline> lines() {
        Value.Figure coupled = Value.figure(
                result.coupledRate(), value -> Digits.estimate(value, Math.min(value, Math.abs(1 - value)) / 300));
        Value.Figure acceptance = Value.figure(result.acceptance(), Digits::percent);
        return List.of(
                new Headline("rate", "rate", upper(), "holds from every start, with 95% confidence"),
                new Headline("rateLower", "lower limit", lower(), "no valid rate is smaller, with 95% confidence"),
                new Headline("bulkRate", "bulk rate", bulk(), "the slowest decay that a typical run sees; no bound"),
                new Headline(
                        "coupledRate",
                        "coupled rate",
                        coupled,
                        "the decay of the mean distance between coupled chains"),
                new Headline("acceptance", "acceptance", acceptance, "the share of moves that are taken"));
    }

    private Value.Figure bulk() {
        Interval ends = result.bulkInterval().orElse(new Interval(0, 0));
        double error = (ends.upper() - ends.lower()) / 2;
        return Value.figure(
                result.bulkRate(), value -> Digits.estimate(value, Math.min(error, value / 3) / 10, ends.lower()));
    }

    @Override
    protected Fields figures() {
        return super.figures().add("resonant", result.resonant());
    }

    @Override
    protected Fields details() {
        return new Fields()
                .add("of", Phrases.formula(quantity))
                .add("bulkInterval", Value.ends(result.bulkInterval()))
                .add("direction", Phrases.terms(result.direction()));
    }

    @Override
    protected Fields extraColumns() {
        return ends("interval", result.interval())
                .addAll(ends("bulkInterval", result.bulkInterval()))
                .add("direction", Phrases.names(result.direction()))
                .add("directionLabel", Phrases.words(result.direction()));
    }

    @Override
    protected void explain(Story story) {
        List<Headline> known = lines().stream()
                .filter(line -> !Double.isNaN(line.figure().value()))
                .toList();
        if (!known.isEmpty()) story.summarise(Headline.table(known));
        if (result.bulkRate().isPresent() || result.rate().isPresent()) story.explain(meaning());
    }

    /** What was found comes first: the true rate, or else the bulk rate. */
    @Override
    protected void answer(Story story) {
        boolean inBulk = result.bulkRate().isPresent();
        if (result.rate().isPresent()) {
            story.say("The chain converges to " + subject.limit() + " from every start, at a rate between "
                    + Digits.lowerBound(result.interval().orElseThrow().lower()) + " and " + upper().text()
                    + " a step (95% interval).");
            if (!inBulk) return;
        }
        story.say(inBulk ? bulkSentence() : withheld("chain", result));
        result.direction().filter(any -> quantity.isEmpty()).ifPresent(direction -> story.say(slowest(direction)));
        if (result.resonant())
            story.say("HMC resonates: " + RESONANCE + ". Change the path's length, step × leapfrogs, by a quarter.");
        if (inBulk && result.rate().isEmpty()) story.say(withheld("chain", result));
    }

    private static String slowest(Direction direction) {
        String leader = direction.terms().get(0).label();
        String name = leader.endsWith("²")
                ? "The spread of " + leader.substring(0, leader.length() - 1)
                : "The coordinate " + leader;
        return name + " is the slowest"
                + (direction.isNearlyOneTerm() ? "." : " (in the combination " + direction + ").");
    }

    private String bulkSentence() {
        String text = quantity.map(name -> "In a typical run " + name).orElse("A typical run")
                + " forgets its past at the bulk rate " + bulk().text() + " a step (95% interval "
                + Digits.range(result.bulkInterval().orElseThrow()) + ")";
        double halving = Math.log(0.5) / Math.log(result.bulkRate().getAsDouble());
        if (!(halving > 1.5)) return text + ".";
        double rounded = Double.parseDouble(Numbers.text((double) Math.round(halving), 2));
        return text + ": it halves what it remembers in about " + Digits.steps(rounded) + ".";
    }

    private String meaning() {
        if (result.rate().isEmpty()) {
            return "A geometric rate must hold from every start, however far out, and many sound runs have none that can be"
                    + " shown. The bulk rate is the figure to tune by, and mixrate burnin checks the start that you use.";
        }
        double rate = result.rate().getAsDouble();
        String text = "The rate holds because " + result.reason()
                + ". It says how the distance falls in the long run; mixrate burnin gives the steps from a start.";
        if (Math.log(result.rateLower().orElse(0)) < LOOSE * Math.log(rate))
            text +=
                    " The upper end is safe, but may be far above the true rate; the bulk rate is the figure to tune by.";
        if (result.bulkInterval().map(Interval::lower).orElse(0.0) > rate)
            text += " Over its first steps this chain forgets more slowly, as one without detailed balance can.";
        return text;
    }
}
