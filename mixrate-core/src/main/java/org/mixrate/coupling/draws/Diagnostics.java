package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Check;

/** The checks that some draws pass, and a warning for each that they fail. */
public final class Diagnostics {
    /** The limits that Vehtari and others (2021) advise. */
    public static final double R_HAT = 1.01;

    private static final int EFFECTIVE_DRAWS = RunCheck.NEEDED_ESS;

    /** Above this, more draws are unlikely to be the cure. */
    public static final double HOPELESS_R_HAT = 1.1;

    /**
     * One value in so many may exceed the limit of R-hat by chance, if none exceeds the next one. Chosen by judgement.
     */
    private static final int BY_CHANCE = 50;

    public static final double R_HAT_BY_CHANCE = 1.03;

    /** An acceptance below this gets a warning. */
    private static final double HARDLY_ANY = 1e-3;

    final List<Reason> warnings = new ArrayList<>();
    final Set<Check> passed = EnumSet.noneOf(Check.class);

    Diagnostics(
            SpaceChain chain,
            Sample.Draws draws,
            List<Sample.Summary> summary,
            long divergences,
            double mostDivergent,
            double acceptance) {
        Reference reference = chain.reference();
        reference.doubt().ifPresent(why -> warnings.add(DrawsReason.DRAWS_MAY_NOT_FOLLOW_TARGET.of(why)));
        if (!reference.peaks().isEmpty()) warnings.add(DrawsReason.CHAINS_SHARED_AMONG_MODES.of());
        Optional<Reason> shortfall = Coverage.shortfall(chain, draws, summary);
        shortfall.ifPresent(warnings::add);
        if (reference.doubt().isEmpty() && shortfall.isEmpty()) {
            passed.add(Check.PILOT);
            if (draws.hasDensity() && reference.peaks().isEmpty()) passed.add(Check.MODES);
        }
        if (chain.traits().biased()) warnings.add(DrawsReason.UNADJUSTED_DRAWS_BIASED.of());
        if (acceptance < HARDLY_ANY) warnings.add(DrawsReason.HARDLY_ANY_ACCEPTED.of());
        if (divergences > mostDivergent * draws.count())
            warnings.add(DrawsReason.MANY_DIVERGENCES.of(divergences, draws.count()));
        else if (draws.isHamiltonian()) passed.add(Check.DIVERGENCES);
        summary.stream()
                .limit(chain.kernel().outputs().size())
                .filter(row -> !Double.isFinite(row.mean()))
                .findFirst()
                .ifPresent(row -> warnings.add(DrawsReason.DRAWS_NOT_FINITE.of(row.name())));
        List<Sample.Summary> checked =
                summary.stream().filter(row -> !Double.isNaN(row.rHat())).toList();
        if (checked.isEmpty()) {
            warnings.add(DrawsReason.TOO_FEW_DISTINCT_DRAWS.of());
        } else {
            checkAgreement(checked, summary.size());
            checkEffectiveSize(checked);
        }
    }

    private void checkAgreement(List<Sample.Summary> checked, int values) {
        Sample.Summary worst = Collections.max(checked, Comparator.comparingDouble(Sample.Summary::rHat));
        long above = checked.stream().filter(row -> row.rHat() > R_HAT).count();
        if (above > checked.size() / BY_CHANCE || worst.rHat() > R_HAT_BY_CHANCE) {
            DrawsReason code = worst.rHat() < HOPELESS_R_HAT ? DrawsReason.R_HAT_SLIGHTLY_HIGH : DrawsReason.R_HAT_HIGH;
            warnings.add(code.of(R_HAT, above, values, worst.rHat(), worst.name()));
        } else {
            passed.add(Check.R_HAT);
        }
    }

    private void checkEffectiveSize(List<Sample.Summary> checked) {
        Sample.Summary fewest = Collections.min(checked, Comparator.comparingDouble(Sample.Summary::leastEss));
        if (fewest.leastEss() < EFFECTIVE_DRAWS) {
            warnings.add(DrawsReason.EFFECTIVE_SIZE_LOW.of(fewest.name(), fewest.leastEss(), EFFECTIVE_DRAWS));
        } else {
            passed.add(Check.EFFECTIVE_SIZE);
        }
    }
}
