package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.math.TailShape;
import org.mixrate.math.Vectors;

/** Finds the heaviest tail of a written update from its draws, since it has no density to probe. */
final class DrawnTail {
    /**
     * A Pareto shape above this is measured by a longer run. It is chosen by judgement, well below the ½ at which the
     * variance is lost.
     */
    private static final double SUSPECT = 0.3;

    private static final int MOST_SUSPECTS = 16;
    private static final int MOST_LOOKS = 512;

    /** Standard errors of margin: more than independent draws would need, as far draws come in clusters. */
    private static final double ERRORS = 4;

    private DrawnTail() {}

    /** Continues the ensemble that made the reference's draws. */
    static Optional<HeavyTail> find(SpaceKernel kernel, Ensemble ensemble, Reference reference, Budget budget) {
        double[] lightness = Vectors.of(kernel.dimension(), k -> -TailShape.upperLimit(reference.draws().x[k], 1));
        int[] suspects = Arrays.stream(Statistics.order(lightness))
                .filter(k -> -lightness[k] > SUSPECT
                        && !kernel.sweep().orElseThrow().supports().get(k).isBounded())
                .limit(MOST_SUSPECTS)
                .toArray();
        if (suspects.length == 0) return Optional.empty();
        budget.progress().report("pilot run: measuring a heavy tail");
        int stride = reference.settling() / Pilot.LOOKS;
        int looks =
                (int) Math.max(Pilot.LOOKS, Math.min(MOST_LOOKS, budget.evaluations() / 8 / stride / ensemble.size()));
        double[][] draws = new double[suspects.length][looks * ensemble.size()];
        ensemble.run(kernel, looks, stride, (look, batch, first, lanes) -> {
            for (int j = 0; j < suspects.length; j++)
                System.arraycopy(
                        batch.positions(lanes)[suspects[j]], 0, draws[j], look * ensemble.size() + first, lanes);
        });
        double[] shapes = Vectors.of(suspects.length, j -> TailShape.upperLimit(draws[j], ERRORS));
        int worst = Statistics.largest(shapes);
        return shapes[worst] > SUSPECT
                ? Optional.of(new HeavyTail(kernel.labels().get(suspects[worst]), 1 / shapes[worst], true))
                : Optional.empty();
    }
}
