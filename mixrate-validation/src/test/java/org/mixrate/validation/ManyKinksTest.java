package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.mixrate.line.survey.Kinks;
import org.mixrate.line.survey.Survey;
import org.mixrate.result.Certificate;

/** Laplace likelihoods, which have a kink at each observation. */
class ManyKinksTest {

    private static final double RWM = 0.78331;
    private static final double LONE = 0.955254;
    private static final double BARKER = 0.49050;

    private static double[] observations(int count) {
        return DoubleStream.iterate(1, k -> k + 1)
                .limit(count)
                .map(k -> Math.round(3000 * Math.pow(Math.sin(k), 3)) / 1000.0)
                .toArray();
    }

    private static String likelihood(double[] y) {
        return DoubleStream.of(y).mapToObj(at -> "-abs(x - (" + at + "))").collect(Collectors.joining());
    }

    @Test
    void onlyABreakThatIsSmoothOnBothSidesIsAKink() {
        String others = "- abs(x - 4)^1.5 - (x > 5 ? 1e-6 : 0) - abs(x - 6)^2.5 - sqrt(abs(x - 7)) - abs(x - 8)^3";
        Kinks kinks = new Survey(Chains.target(likelihood(observations(14)) + others, null)).kinks();
        assertThat(DoubleStream.of(4, 5, 6, 7, 8).filter(x -> kinks.at(x).isPresent()))
                .containsExactly(8.0);
        for (double y : observations(14))
            assertThat(kinks.at(y).orElseThrow().turn()).isBetween(1.999, 2.001);
    }

    /** The truth is the second eigenvalue of the chain on a grid of 3,000 points. */
    @Test
    void aWalkIsSharpAndItsWeightHoldsOnBothSidesOfEveryKink() {
        double[] y = observations(40);
        Certificate certificate =
                Chains.of(likelihood(y), "rwm(0.2)").rate().certificate().orElseThrow();
        assertThat(certificate.rate()).isBetween(RWM, RWM + 0.03 * (1 - RWM));
        assertThat(certificate.points()).isLessThan(25 * y.length);
        Certificate single = certificate.oneStep().orElse(certificate);
        DoubleStream beside = DoubleStream.of(y).flatMap(at -> DoubleStream.of(at - 1e-7, at + 1e-7));
        double[] x =
                DoubleStream.concat(beside, new Random(1).doubles(200, -1, 1)).toArray();
        for (double w : single.weight().contraction(x)) assertThat(w).isLessThan(single.rate());
    }

    /** Such a kink is approached by too few rungs for a trend. The truth comes from a grid of 1,300 points. */
    @Test
    void kinksThatLieFarApartHaveARate() {
        String target = likelihood(observations(14)).replace("-abs", "-0.25*abs");
        assertThat(Chains.of(target, "rwm(0.3)").rate().rate().orElseThrow()).isBetween(LONE, LONE + 0.03 * (1 - LONE));
    }

    /** Its step jumps at the kinks, by next to nothing at a lone one. The truth comes from the same grid. */
    @Test
    void barkersProposalIsSharp() {
        assertThat(Chains.of(likelihood(observations(14)), "barker(0.6)")
                        .rate()
                        .rate()
                        .orElseThrow())
                .isBetween(BARKER, BARKER + 0.03 * (1 - BARKER));
    }
}
