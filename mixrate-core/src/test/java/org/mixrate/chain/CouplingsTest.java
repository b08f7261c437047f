package org.mixrate.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.numerics.Streams;
import org.mixrate.sampler.MetropolisSampler;
import org.mixrate.sampler.Proposal;

/** A coupling may do anything but change the law of the second chain's move. */
class CouplingsTest {
    private static final int PAIRS = 200_000;

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.4, 2.5})
    void theSecondMoveKeepsItsLaw(double gap) {
        Model model = Model.of(List.of("a", "b"), x -> 0);
        for (SamplerFamily.Kind kind : SamplerFamily.Kind.values()) {
            if (!(kind.with(0.8, 2) instanceof MetropolisSampler sampler)) continue;
            Proposal proposal = sampler.proposal(model.evaluator(2 * PAIRS), 2, 2 * PAIRS);
            States states = new States(2, 2 * PAIRS);
            Arrays.fill(states.x[0], 0, PAIRS, gap);
            Arrays.fill(states.x[1], PAIRS, 2 * PAIRS, gap / 2);
            Arrays.fill(states.gradient[0], 0, PAIRS, 2);
            Arrays.fill(states.gradient[0], PAIRS, 2 * PAIRS, -0.7);
            Streams streams = new Streams(2 * PAIRS);
            Arrays.setAll(streams.states, i -> Streams.key(1, i));
            double[][] alone = new double[2][2 * PAIRS];
            double[][] coupled = new double[2][2 * PAIRS];
            proposal.draw(2 * PAIRS, states, streams, alone);
            proposal.draw(PAIRS, states, streams, coupled);
            proposal.couple(PAIRS, states, streams, coupled);
            for (int k = 0; k < 2; k++)
                assertThat(largestGap(alone[k], coupled[k])).as("%s", sampler).isLessThan(0.007);
        }
    }

    /** Between the distribution functions of the second halves. */
    private static double largestGap(double[] one, double[] other) {
        double largest = 0;
        for (double cut : new double[] {-2, -1, -0.5, 0, 0.5, 1, 2}) {
            int surplus = 0;
            for (int i = PAIRS; i < 2 * PAIRS; i++) surplus += (one[i] < cut ? 1 : 0) - (other[i] < cut ? 1 : 0);
            largest = Math.max(largest, Math.abs(surplus) / (double) PAIRS);
        }
        return largest;
    }
}
