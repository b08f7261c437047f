package org.mixrate.cli.describe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.mixrate.cli.describe.Ranking.Bracket;
import org.mixrate.result.Verdict;

class RankingTest {
    private static final OptionalDouble NONE = OptionalDouble.empty();
    private static final Bracket FAST = geometric("fast", 0.5, 0.6);

    @Test
    void aBracketBelowAllOthersWins() {
        assertThat(Ranking.of(List.of(geometric("slow", 0.61, 0.7), FAST)).winner())
                .contains("fast");
    }

    @Test
    void overlappingBracketsHaveNoWinner() {
        Bracket wide = geometric("wide", 0.4, 0.9);
        Ranking ranking = Ranking.of(List.of(wide, FAST, geometric("slow", 0.7, 0.8)));
        assertThat(ranking.leader()).contains(FAST);
        assertThat(ranking.rivals()).containsExactly(wide);
        assertThat(ranking.winner()).isEmpty();
    }

    @Test
    void anUndecidedSamplerLosesOnlyByItsLowerBound() {
        assertThat(against(Verdict.UNDECIDED, NONE).winner()).isEmpty();
        assertThat(against(Verdict.UNDECIDED, OptionalDouble.of(0.55)).winner()).isEmpty();
        assertThat(against(Verdict.UNDECIDED, OptionalDouble.of(0.9)).winner()).contains("fast");
        assertThat(against(Verdict.NOT_GEOMETRIC, NONE).winner()).contains("fast");
    }

    @Test
    void withoutARateThereIsNoLeader() {
        assertThat(Ranking.of(List.of(new Bracket("stuck", Verdict.NOT_GEOMETRIC, NONE, NONE)))
                        .leader())
                .isEmpty();
    }

    private static Ranking against(Verdict verdict, OptionalDouble lower) {
        return Ranking.of(List.of(FAST, new Bracket("other", verdict, lower, NONE)));
    }

    private static Bracket geometric(String sampler, double lower, double upper) {
        return new Bracket(sampler, Verdict.GEOMETRIC, OptionalDouble.of(lower), OptionalDouble.of(upper));
    }
}
