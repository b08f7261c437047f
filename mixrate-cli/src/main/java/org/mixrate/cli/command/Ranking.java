package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Verdict;

/**
 * Which sampler is fastest, as far as the brackets around their rates can tell.
 *
 * @param leader has the least upper bound; missing if no sampler has a rate
 * @param rivals the others, which might be as fast
 */
public record Ranking(Optional<Bracket> leader, List<Bracket> rivals) {
    /** A sampler's true rate lies between these. */
    public record Bracket(String sampler, Verdict verdict, OptionalDouble lower, OptionalDouble upper) {
        /** The same for one unit of work, of which a step takes so many. */
        public Bracket perWork(int work) {
            return new Bracket(sampler, verdict, root(lower, work), root(upper, work));
        }

        public Value.Words range() {
            if (upper.isEmpty()) return new Value.Words("none");
            return new Value.Words(
                    Digits.lowerBound(lower.orElse(0)) + " to " + Digits.upperBound(upper.getAsDouble()));
        }
    }

    /** A rate for one step as a rate for one unit of work. */
    public static OptionalDouble root(OptionalDouble rate, int work) {
        return rate.isPresent() ? OptionalDouble.of(Math.pow(rate.getAsDouble(), 1.0 / work)) : rate;
    }

    public static Ranking of(List<Bracket> brackets) {
        int leader = -1;
        double least = 1;
        for (int i = 0; i < brackets.size(); i++) {
            if (brackets.get(i).upper().orElse(1) < least) {
                leader = i;
                least = brackets.get(i).upper().getAsDouble();
            }
        }
        if (leader < 0) return new Ranking(Optional.empty(), List.of());
        List<Bracket> rivals = new ArrayList<>();
        for (int i = 0; i < brackets.size(); i++) {
            Bracket other = brackets.get(i);
            if (i != leader
                    && other.verdict() != Verdict.NOT_GEOMETRIC
                    && other.lower().orElse(0) <= least) rivals.add(other);
        }
        return new Ranking(Optional.of(brackets.get(leader)), rivals);
    }

    boolean isLedBy(String sampler) {
        return leader.isPresent() && leader.get().sampler().equals(sampler);
    }

    /** The leader, if it has no rival. */
    public Optional<String> winner() {
        return leader.filter(any -> rivals.isEmpty()).map(Bracket::sampler);
    }

    /** Which of the samplers is fastest, in words. */
    public static String sentence(Ranking perStep, Ranking perGradient, List<Sampler> samplers) {
        if (perStep.leader().isEmpty())
            return "No geometric rate was found for any of the samplers, so they cannot be ranked by rate.";
        String steps = perStep.verdict();
        String gradients = perGradient.verdict();
        StringBuilder text = new StringBuilder(
                steps.equals(gradients)
                        ? "Both per step and per gradient, " + steps
                        : "Per step, " + steps + " Per gradient, " + gradients);
        // A rate says how fast a chain gets somewhere, and not where.
        for (Sampler sampler : samplers) {
            String name = sampler.toString();
            if (!sampler.adjusted() && (perStep.isLedBy(name) || perGradient.isLedBy(name)))
                text.append(" But ").append(name).append(" does not converge to the target.");
        }
        return text.toString();
    }

    private String verdict() {
        if (winner().isPresent()) return winner().get() + " converges fastest.";
        return "the order is not certain: " + leader.orElseThrow().sampler() + " has the best bound on its rate, but "
                + String.join(" or ", rivals.stream().map(Bracket::sampler).toList()) + " may be as fast.";
    }
}
