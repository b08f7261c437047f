package org.mixrate.line.spectrum;

import java.util.List;
import java.util.Optional;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepTails;
import org.mixrate.math.DoubleList;

/**
 * The stationary law and second eigenvalue of a chain that is not reversible, by Galerkin's method on two meshes.
 * The thresholds are margins chosen by judgement, and those for distances are in interquartile ranges.
 *
 * @param laws the law on the coarser mesh and on the finer
 * @param edges the coarser mesh
 * @param truncation about how far, in W1, a heavy tail beyond the mesh moves the law
 * @param secondEigenvalue its modulus, less what the two meshes differ by; 0 if they differ much
 */
public record GalerkinEquilibrium(
        List<PiecewiseLaw> laws, List<Double> edges, double truncation, double secondEigenvalue, StepRange stepRange) {
    /** No finer mesh is tried for an eigenvalue that moves by less than this share of its gap. It is chosen by judgement. */
    private static final double SETTLED_EIGENVALUE = 2e-4;

    /** Nor for one that moves by more than this share, which is not converging. It is chosen by judgement. */
    private static final double HOPELESS_EIGENVALUE = 0.1;

    private static final int MOST_CELLS = 320;
    /** The mass near an end of the mesh, times its distance in interquartile ranges, that counts as none. */
    private static final double NEGLIGIBLE_MOMENT = 1e-4;

    private static final double FARTHEST = 3e4;

    /** The ratio of neighbouring cells in a heavy tail, unless they are subdivided. */
    private static final double HEAVY_RATIO = 1.8;

    /** The tails beyond the mesh are ignored if they move the law by less than this. */
    public static final double NEGLIGIBLE_TRUNCATION = 1e-3;

    /** No law is given if they move it by more than this. */
    private static final double WORST_TRUNCATION = 0.05;

    /** Two meshes agree if their laws are this near in W1, or {@link #WORST_DISTANCE} if no finer mesh is allowed. */
    private static final double CLOSE_DISTANCE = 3e-4;

    private static final double WORST_DISTANCE = 0.1;

    /** The eigenvalue bounds the rate only if the meshes agree on it to this share of the gap. */
    private static final double WORST_EIGENVALUE_CHANGE = 2e-3;

    /** That bound gives up at most this share of the gap as a margin on the steps' error, and always the next share. */
    private static final double MOST_STEP_ERROR = 1e-4;

    private static final double EIGENVALUE_MARGIN = 1e-6;

    /** The bulk has stopped changing if a new mesh widens it by less than this factor. */
    private static final double SETTLED_SPREAD = 1.01;

    /** Mass in this last share of the way to an end widens the mesh. */
    private static final double OUTER_PART = 0.3;

    /** The mass in this last share estimates what lies beyond the end. */
    private static final double RIM = 0.03;

    /** Empty if the mass does not stay within any mesh that is tried, or the meshes do not agree. */
    public static Optional<GalerkinEquilibrium> of(
            Survey survey, double[] hints, double stride, OneStepLaws steps, Optional<StepTails> tails) {
        return of(survey, hints, stride, steps, tails, 1);
    }

    /**
     * A spline's oscillations may die away more slowly than the cells of a heavy tail grow. If the meshes then
     * disagree, it starts again with two subdivisions of each such cell.
     */
    private static Optional<GalerkinEquilibrium> of(
            Survey survey,
            double[] hints,
            double stride,
            OneStepLaws steps,
            Optional<StepTails> tails,
            int subdivisions) {
        DepthMesh start = new DepthMesh(survey, 26, 5, hints);
        double[] edges = start.edges();
        Optional<Solution> previous = Optional.empty();
        double lastSpread = 0;
        StepRange stepRange = null;
        boolean hasHeavyCells = false;
        while (edges.length > 1 && edges.length <= MOST_CELLS) {
            double memory = TransferOperator.memory(previous.isPresent() ? 1 / (1 - previous.get().eigenvalue) : 0);
            double tolerance = TransferOperator.toleranceFor(memory);
            TransferOperator transfer = TransferOperator.on(edges, start.breaks(), stride, survey, steps, tolerance)
                    .orElse(null);
            if (transfer == null) break;
            PiecewiseLaw law = transfer.law(transfer.stationary());
            if (!(law.spread() > 0)) break;
            if (stepRange == null) stepRange = new StepRange(law, survey, steps, tails);
            // Mass that still reaches the ends once the bulk has stopped changing is a heavy tail.
            boolean heavy = law.spread() < SETTLED_SPREAD * lastSpread
                    && edges[edges.length - 1] - edges[0] > 20 * law.spread();
            lastSpread = law.spread();
            double[] wider = previous.isPresent() ? edges : widened(edges, law, survey, stepRange, heavy, subdivisions);
            boolean room = edges[edges.length - 1] - edges[0] < FARTHEST * Math.max(stride, law.spread());
            if (wider.length > edges.length && room) {
                hasHeavyCells |= heavy;
                edges = wider;
                continue;
            }
            Solution solution = new Solution(
                    DoubleList.boxed(edges), law, transfer.secondEigenvalue(), transfer.error(), transfer.reach());
            // What each step loses adds up over the chain's memory.
            double lost = (stepRange.past(edges[0], -1) + stepRange.past(edges[edges.length - 1], 1))
                    / (solution.eigenvalue < 1 ? 1 - solution.eigenvalue : 1);
            double truncation = Math.max(
                    lost, 3 * (outerMoment(edges, law, survey, -1, RIM) + outerMoment(edges, law, survey, 1, RIM)));
            if (!room && truncation > WORST_TRUNCATION * law.spread()) break;
            if (previous.isPresent() && agree(previous.get(), solution, truncation, 2 * edges.length > MOST_CELLS)) {
                return Optional.of(from(previous.get(), solution, truncation, stepRange));
            }
            previous = Optional.of(solution);
            edges = DoubleList.halved(edges);
        }
        return previous.isPresent() && hasHeavyCells && subdivisions == 1
                ? of(survey, hints, stride, steps, tails, 2)
                : Optional.empty();
    }

    private static boolean agree(Solution coarse, Solution fine, double truncation, boolean finest) {
        double apart = 0;
        for (PiecewiseLaw.Part part : fine.law.parts()) {
            double x = part.from + 0.3 * (part.to - part.from);
            apart += Math.abs(coarse.law.cumulative(x) - fine.law.cumulative(x)) * (part.to - part.from);
        }
        double change = Math.abs(coarse.eigenvalue - fine.eigenvalue);
        boolean eigenvalueIsDone = finest
                || truncation > NEGLIGIBLE_TRUNCATION * fine.law.spread()
                || change < SETTLED_EIGENVALUE * (1 - fine.eigenvalue)
                || !(change < HOPELESS_EIGENVALUE * (1 - fine.eigenvalue));
        return apart < (finest ? WORST_DISTANCE : CLOSE_DISTANCE) * fine.law.spread() + truncation && eigenvalueIsDone;
    }

    private static GalerkinEquilibrium from(Solution coarse, Solution fine, double truncation, StepRange stepRange) {
        double bound = eigenvalueBound(coarse.eigenvalue, fine.eigenvalue, fine.error, fine.reach / fine.law.spread());
        return new GalerkinEquilibrium(List.of(coarse.law, fine.law), coarse.edges, truncation, bound, stepRange);
    }

    /**
     * An error ε in a step's probabilities changes Pf by up to 2ε times the change of f over a step, so at least that is
     * taken off. The slowest f varies on the scale of the law, which is the unit of {@code reach}.
     */
    static double eigenvalueBound(double coarse, double fine, double stepError, double reach) {
        double gap = 1 - fine;
        double change = Math.abs(coarse - fine);
        double ofSteps = Math.max(2 * stepError * Math.min(1, reach), Math.min(100 * stepError, MOST_STEP_ERROR * gap));
        double bound = fine - 2 * change - ofSteps - EIGENVALUE_MARGIN * gap;
        return change < WORST_EIGENVALUE_CHANGE * gap && bound > 0 ? bound : 0;
    }

    /** The mass in the last share of the way to an end of the mesh, times its distance; 0 at an end of the support. */
    private static double outerMoment(double[] edges, PiecewiseLaw law, Survey survey, int side, double share) {
        double end = edges[side < 0 ? 0 : edges.length - 1];
        if (end == (side < 0 ? survey.hull().lower() : survey.hull().upper())) return 0;
        double reach = end - law.quantile(0.5);
        double below = law.cumulative(end - share * reach);
        return Math.max(0, side < 0 ? below : 1 - below) * Math.abs(reach);
    }

    /** Goes farther out on each side whose outer part holds mass. */
    private static double[] widened(
            double[] edges, PiecewiseLaw law, Survey survey, StepRange stepRange, boolean heavy, int subdivisions) {
        DoubleList wider = new DoubleList().addAll(edges);
        double centre = law.quantile(0.5);
        for (int side = -1; side <= 1; side += 2) {
            double reach = edges[side < 0 ? 0 : edges.length - 1] - centre;
            if (Math.max(outerMoment(edges, law, survey, side, OUTER_PART), stepRange.past(centre + reach, side))
                    < NEGLIGIBLE_MOMENT * law.spread()) continue;
            double ratio = heavy ? Math.pow(HEAVY_RATIO, 1.0 / subdivisions) : 1.15;
            for (int k = 1; k <= (heavy ? 7 * subdivisions : 5); k++) {
                double edge = centre + reach * Math.pow(ratio, k);
                wider.add(Math.max(survey.hull().lower(), Math.min(survey.hull().upper(), edge)));
            }
        }
        return wider.toSortedSet();
    }

    private record Solution(List<Double> edges, PiecewiseLaw law, double eigenvalue, double error, double reach) {}
}
