package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Check;

/** The checks that some draws pass, and a plain sentence on each that they fail. */
final class Diagnostics {
    /** The limits that Vehtari and others (2021) advise. */
    private static final double R_HAT = 1.01;

    private static final double EFFECTIVE_DRAWS = 400;

    /** Above this, more draws are unlikely to be the cure. */
    private static final double HOPELESS_R_HAT = 1.1;

    /** Fewer divergences than this share of the paths get a note, and no warning. */
    static final double DIVERGING = 0.002;

    private final List<String> warnings = new ArrayList<>();
    private final Set<Check> passed = EnumSet.noneOf(Check.class);

    static String divergence(long divergences, int draws) {
        return Numbers.count(divergences) + " of " + Numbers.count(draws)
                + " paths diverged, so part of the target may be visited too seldom."
                + (divergences > DIVERGING * draws
                        ? " If the model has a funnel, write it in the non-centred form."
                        : "");
    }

    Diagnostics(
            SpaceChain chain, Sample.Draws draws, List<Sample.Summary> summary, long divergences, double acceptance) {
        Reference reference = chain.reference();
        reference.doubt().ifPresent(why -> warnings.add("The draws may not follow the target, because " + why + "."));
        if (!reference.peaks().isEmpty()) {
            warnings.add(
                    "The chains were shared among the modes by their rough masses, so a light mode may have none, and the summary then leaves it out.");
        }
        if (reference.doubt().isEmpty()) {
            passed.add(Check.PILOT);
            if (draws.hasDensity() && reference.peaks().isEmpty()) passed.add(Check.MODES);
        }
        if (chain.isBiased())
            warnings.add("The sampler has no Metropolis test, so its draws follow a law that is not the target.");
        if (acceptance < 1e-3) warnings.add("Hardly any move was accepted; a smaller step would be.");
        if (divergences > DIVERGING * draws.count()) warnings.add(divergence(divergences, draws.count()));
        else if (draws.isHamiltonian()) passed.add(Check.DIVERGENCES);
        summary.stream()
                .filter(row -> !Double.isFinite(row.mean()))
                .findFirst()
                .ifPresent(row -> warnings.add("Some draws of " + row.name() + " are not finite."));
        List<Sample.Summary> checked =
                summary.stream().filter(row -> !Double.isNaN(row.rHat())).toList();
        if (checked.isEmpty()) {
            warnings.add("There are too few distinct draws to check them.");
        } else {
            checkAgreement(checked, summary.size());
            checkEffectiveSize(checked);
        }
    }

    private void checkAgreement(List<Sample.Summary> checked, int values) {
        Sample.Summary least = Collections.max(checked, Comparator.comparingDouble(Sample.Summary::rHat));
        long above = checked.stream().filter(row -> row.rHat() > R_HAT).count();
        // Among hundreds of values, a few pass the limit a little by chance.
        if (above > checked.size() / 50 || least.rHat() > 1 + 3 * (R_HAT - 1)) {
            warnings.add("The chains do not agree: R-hat is above " + R_HAT + " for " + above + " of " + values
                    + " values, and " + Numbers.text(least.rHat(), 4) + " for " + least.name() + "."
                    + (least.rHat() < HOPELESS_R_HAT ? " More draws may mend that." : ""));
        } else {
            passed.add(Check.R_HAT);
        }
    }

    private void checkEffectiveSize(List<Sample.Summary> checked) {
        Sample.Summary fewest = Collections.min(checked, Comparator.comparingDouble(Sample.Summary::leastEss));
        if (fewest.leastEss() < EFFECTIVE_DRAWS) {
            warnings.add("For " + fewest.name() + " the draws are worth only " + Numbers.count((long) fewest.leastEss())
                    + " independent ones; " + (int) EFFECTIVE_DRAWS
                    + " are needed to trust the summary and its checks.");
        } else {
            passed.add(Check.EFFECTIVE_SIZE);
        }
    }

    List<String> warnings() {
        return warnings;
    }

    Set<Check> passed() {
        return passed;
    }
}
