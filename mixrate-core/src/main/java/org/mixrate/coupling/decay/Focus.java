package org.mixrate.coupling.decay;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.mixrate.chain.Observable;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.Reason;

/**
 * The functions of the state that a question is about, with draws of their stationary law.
 *
 * @param chain its draws give that law of these functions, though they need not give that of the whole state
 * @param values the functions at those draws
 * @param ambiguity where chains do not move between modes, a 95% upper limit on how much the functions' law differs
 *     between them, in standard deviations; else 0
 */
public record Focus(SpaceChain chain, Observables functions, Snapshots values, TraceMoments moments, double ambiguity) {
    /** So many chains give the relaxation time. Each correlation then has an error of 0.06. */
    private static final int RELAXING_CHAINS = 256;

    /** About 1 / e, and above the largest of some thousands of those errors. */
    private static final double RELAXED = 0.37;

    /** On the coordinates. */
    public static Focus whole(SpaceChain chain) {
        Reference reference = chain.reference();
        return new Focus(
                chain, Observables.of(chain.kernel(), Observable.STATE), reference.draws(), reference.moments(), 0);
    }

    /**
     * On some functions. Where the pilot's chains keep to different modes, they need agree only on these, to about the
     * given share of a standard deviation. The chain's reference is in doubt if the functions' law is not known.
     */
    public static Focus on(
            SpaceChain chain, Observables functions, ToDoubleFunction<TraceMoments> precision, Budget budget) {
        Reference reference = chain.reference();
        Focus focus = reference.keepsModesApart()
                ? new PartialAgreement(
                                chain,
                                functions,
                                budget.on(Budget.Part.SETTLING).branch(-4))
                        .reach(precision)
                : at(chain, functions, 0, budget);
        if (focus.chain.reference().doubt().isPresent()) return focus;
        Optional<Reason> lack = new UnseenVariance(focus.chain, functions, budget)
                .lacks().values().stream().findFirst();
        return lack.map(focus::inDoubt).orElse(focus);
    }

    /** With the draws that the chain has. */
    static Focus at(SpaceChain chain, Observables functions, double ambiguity, Budget budget) {
        Snapshots draws = chain.reference().draws();
        Snapshots values = new Snapshots(functions.names().size(), draws.looks, draws.chains);
        Lanes.copy(functions.at(draws.x, chain.kernel(), budget), 0, values.x, 0, draws.draws());
        return new Focus(chain, functions, values, new TraceMoments(values), ambiguity);
    }

    Focus inDoubt(Reason why) {
        return new Focus(
                new SpaceChain(chain.kernel(), chain.reference().withDoubt(why)),
                functions,
                values,
                moments,
                ambiguity);
    }

    /** Whether a function is a coordinate that takes only whole values. */
    public boolean isInteger(int function) {
        return functions.areCoordinates() && chain.kernel().isInteger(function);
    }

    /**
     * The first power of two, up to {@code most}, at which stationary chains have lost most of the correlation of every
     * function, and of its distance from the mean.
     */
    public OptionalLong relaxation(long most, Budget budget) {
        Ensemble ensemble = chain.ensemble(RELAXING_CHAINS, budget);
        double[][] first = functions.trace(ensemble, chain.kernel(), 1, 0).x;
        for (long steps = 1; steps <= Math.min(most, Integer.MAX_VALUE); steps *= 2) {
            double[][] now = functions.trace(ensemble, chain.kernel(), 1, (int) (steps - steps / 2)).x;
            if (IntStream.range(0, first.length).noneMatch(j -> remembers(first[j], now[j], moments.mean[j])))
                return OptionalLong.of(steps);
        }
        return OptionalLong.empty();
    }

    private static boolean remembers(double[] first, double[] now, double mean) {
        DoubleUnaryOperator fold = value -> Math.abs(value - mean);
        return Math.abs(Statistics.correlation(first, now)) > RELAXED
                || Statistics.correlation(Vectors.map(first, fold), Vectors.map(now, fold)) > RELAXED;
    }
}
