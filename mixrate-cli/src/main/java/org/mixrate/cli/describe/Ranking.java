package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Interval;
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

        public Value.Words range() {
            if (upper.isEmpty()) return new Value.Words("none");
            return new Value.Words(Digits.range(new Interval(lower.orElse(0), upper.getAsDouble())));
        }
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

    /** The leader and then its rivals. */
    List<String> contenders() {
        return Stream.concat(leader.stream(), rivals.stream())
                .map(Bracket::sampler)
                .toList();
    }

    /** The end of a sentence on who is fastest. There must be a leader. */
    public String verdict() {
        if (winner().isPresent()) return winner().get() + " converges fastest.";
        return "the order is not certain: " + leader.orElseThrow().sampler() + " has the best bound on its rate, but "
                + String.join(" or ", rivals.stream().map(Bracket::sampler).toList()) + " may be as fast.";
    }
}
