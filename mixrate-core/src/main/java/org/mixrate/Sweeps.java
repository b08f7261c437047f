package org.mixrate;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.SweepComparison;
import org.mixrate.result.SweepTuning;
import org.mixrate.tuning.ConstantTuning;
import org.mixrate.tuning.SweepComparisonAnalysis;

/** Chooses among written updates, and among the values of one's constant, by simulation. Immutable and safe to share. */
public final class Sweeps extends Configurable<Sweeps> {
    private Sweeps(Options options) {
        super(options);
    }

    public static Sweeps standard() {
        return new Sweeps(Options.standard());
    }

    /** The same with about so many sweeps for each answer, in place of some half a minute's worth. */
    public Sweeps withBudget(long sweeps) {
        return with(options.withBudget(sweeps));
    }

    /** The rate, the burn-in, the autocorrelation time and the cost of each, and whether their stationary laws differ. */
    public SweepComparison compare(List<Sweep> sweeps) {
        Limit.SAMPLERS.require(sweeps.size());
        sweeps.forEach(Sweeps::refuseCircle);
        return SweepComparisonAnalysis.of(sweeps, options::budget);
    }

    /** The value that needs the least work, among those with the sign of the given one. */
    public SweepTuning tune(SweepFamily family, Objective objective) {
        return tune(family, Optional.empty(), objective);
    }

    /** The same among the values from {@code lower} to {@code upper}. */
    public SweepTuning tune(SweepFamily family, Objective objective, double lower, double upper) {
        if (!(lower < upper) || !Double.isFinite(upper - lower)) {
            throw new InputException("the range to search needs finite ends, the lower first; got "
                    + Numbers.text(lower) + " and " + Numbers.text(upper));
        }
        return tune(family, Optional.of(new Interval(lower, upper)), objective);
    }

    private SweepTuning tune(SweepFamily family, Optional<Interval> range, Objective objective) {
        Sweep written = family.at(family.given());
        refuseCircle(written);
        return ConstantTuning.of(family, range, objective, options.budget(new SweptKernel(written).cost()));
    }

    private static void refuseCircle(Sweep sweep) {
        SpaceConvergence.refuseCircle(sweep.supports().stream().anyMatch(Support::circular));
    }

    @Override
    Sweeps with(Options other) {
        return new Sweeps(other);
    }
}
