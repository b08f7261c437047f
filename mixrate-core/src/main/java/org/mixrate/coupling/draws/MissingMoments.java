package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.moments.MissingMoment;
import org.mixrate.coupling.moments.MomentCheck;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.TailShape;
import org.mixrate.math.Vectors;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** Takes from a summary the means and standard deviations that do not exist, or that its draws cannot estimate. */
final class MissingMoments {
    /**
     * A moment is withheld if values beyond all the draws would add this share to it. For a variance that is 15% of the
     * standard deviation. With 4,000 draws a lognormal law with σ = 1 is at a third of it, and one with σ = 2 far above.
     */
    private static final double UNSEEN_SHARE = 1.0 / 3;

    /** The standard errors by which a fitted tail must be too heavy, where the law itself showed nothing. */
    private static final double ERRORS = 3;

    /** The standard errors of caution, where the pilot run's draws already suggest a tail without a variance. */
    private static final double CAUTION = 1;

    /** The most outputs that a warning names. */
    private static final int MOST_NAMED = 4;

    final List<Reason> omissions;

    private final List<Sample.Summary> rows;
    private final List<Optional<MissingMoment>> lacks = new ArrayList<>();

    MissingMoments(SpaceChain chain, Sample.Draws draws, List<Sample.Summary> rows, Budget budget) {
        this.rows = rows;
        Reference reference = chain.reference();
        StateFunctions functions = StateFunctions.outputs(chain.kernel(), reference.draws());
        double[] seen = Vectors.of(
                rows.size(),
                j -> Arrays.stream(sizes(draws, j, functions)).max().orElseThrow());
        List<MomentCheck.Finding> findings =
                new MomentCheck(functions, chain.kernel().outputs(), reference, budget).findings(seen);
        omissions = MomentCheck.omissions(chain.kernel().outputs(), findings);
        for (int j = 0; j < rows.size(); j++) {
            MomentCheck.Finding finding = findings.get(j);
            Optional<MissingMoment> lack =
                    MissingMoment.lower(finding.lack(), unseen(finding, sizes(draws, j, functions)));
            lack = MissingMoment.lower(lack, drawn(reference, rows.get(j).name(), column(draws, j), lack.isPresent()));
            lacks.add(lack);
        }
    }

    private static double[] column(Sample.Draws draws, int output) {
        return Vectors.of(draws.count(), draw -> draws.value(draw, output));
    }

    private static double[] sizes(Sample.Draws draws, int output, StateFunctions functions) {
        return Vectors.map(column(draws, output), value -> Math.abs(value - functions.centre(output)));
    }

    private static Optional<MissingMoment> unseen(MomentCheck.Finding finding, double[] sizes) {
        double first = Arrays.stream(sizes).average().orElseThrow();
        double second = Arrays.stream(sizes).map(size -> size * size).average().orElseThrow();
        if (!(finding.unseenVariance() > UNSEEN_SHARE * second)) return Optional.empty();
        return Optional.of(new MissingMoment(
                finding.unseenMean() > UNSEEN_SHARE * first ? 1 : 2, MissingMoment.Cause.UNSEEN, Double.NaN));
    }

    /** A tail that builds up over many steps, or a pole that no line meets, shows only in the draws. */
    private static Optional<MissingMoment> drawn(Reference reference, String name, double[] values, boolean known) {
        Optional<HeavyTail> suspect = reference.tail().filter(tail -> tail.drawn() && tail.index() <= 2);
        if (known && suspect.isEmpty()) return Optional.empty();
        double index = suspect.filter(tail -> tail.coordinate().equals(name))
                .map(HeavyTail::index)
                .orElseGet(() ->
                        1 / Math.max(0, TailShape.upperLimit(values, suspect.isPresent() ? CAUTION : -ERRORS)));
        return MissingMoment.of(MissingMoment.Cause.DRAWS, index);
    }

    List<Sample.Summary> rows() {
        List<Sample.Summary> kept = new ArrayList<>();
        for (int j = 0; j < rows.size(); j++) {
            Sample.Summary row = rows.get(j);
            kept.add(lacks.get(j).map(lack -> row.withoutMoments(lack.order())).orElse(row));
        }
        return kept;
    }

    /** A warning for the outputs without a mean, and one for those that lack only a standard deviation. */
    List<Reason> warnings() {
        List<Reason> warnings = new ArrayList<>();
        for (int order = 1; order <= 2; order++) {
            List<String> names = new ArrayList<>();
            Reason why = null;
            for (int j = 0; j < rows.size(); j++) {
                Optional<MissingMoment> lack = lacks.get(j);
                if (lack.isEmpty() || lack.get().order() != order) continue;
                names.add(rows.get(j).name());
                if (why == null && lack.get().cause() != MissingMoment.Cause.FAMILY)
                    why = lack.get().reason(rows.get(j).name());
            }
            if (why != null) warnings.add(DrawsReason.MOMENTS_WITHHELD.of(listed(names), why));
            else if (!names.isEmpty()) warnings.add(DrawsReason.MOMENTS_OF_ARRAY_WITHHELD.of(listed(names)));
        }
        return warnings;
    }

    private static Object listed(List<String> names) {
        int last = names.size() - 1;
        if (last == 0) return names.get(0);
        if (last < MOST_NAMED) return DrawsReason.NAMES_IN_FULL.of(names.subList(0, last), names.get(last));
        return DrawsReason.NAMES_IN_PART.of(names.subList(0, MOST_NAMED - 1), names.size() - MOST_NAMED + 1);
    }
}
