package org.mixrate.line.kernel;

import static org.mixrate.line.kernel.NoiseCell.FIXED;
import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.WIDTH;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.mixrate.chain.Moves;
import org.mixrate.math.Panel;
import org.mixrate.numerics.LaneMath;
import org.mixrate.sampler.LineProposal;

/** Adaptive Gauss quadrature over the noise of a proposal, for many starting points in one batch. Serves one thread. */
final class NoiseQuadrature {
    private static final int CELLS_PER_BATCH = Moves.LANES / WIDTH;
    private static final double LOG_SQRT_TWO_PI = 0.5 * Math.log(2 * Math.PI);
    /** A random walk's ratio crosses 1 at ξ = 0. The other cuts avoid round numbers, where breaks tend to lie. */
    private static final double[] FIRST_CUTS = {-6.83, -4.57, -2.29, 0, 2.29, 4.57, 6.83};

    private static final double[] COARSE_FIRST_CUTS = {-6.07, -3.11, 0, 3.11, 6.07};
    private static final double COARSE_TOLERANCE = 3e-7;

    private final LineProposal proposal;
    private final boolean tilts;
    private final Moves moves;
    private final LaneMath math = new LaneMath(Moves.LANES);
    private final double[] logMass = new double[Moves.LANES];
    private final double[] density = new double[Moves.LANES];
    private final Queue<NoiseCell> pending = new ArrayDeque<>();
    private final NoiseCell[] batch = new NoiseCell[CELLS_PER_BATCH];
    private final TrajectoryBreak[] obstacles = new TrajectoryBreak[CELLS_PER_BATCH];
    private final PanelRefinement refinement;

    /** A proposal that needs more of each lane than {@link Moves} holds. */
    interface Loading extends LineProposal {
        void load(StartingPoint origin, int offset);

        /** The ends of the first cells, with any more that the proposal needs. */
        double[] withCuts(double[] usual);
    }

    NoiseQuadrature(LineProposal proposal, boolean adjusted, TargetFeatures atWaypoints, TargetFeatures atLanding) {
        this.proposal = proposal;
        tilts = proposal.tilts();
        moves = new Moves(proposal);
        for (int i = 0; i < CELLS_PER_BATCH; i++)
            obstacles[i] = new TrajectoryBreak(atWaypoints, atLanding, moves, i * WIDTH);
        refinement = new PanelRefinement(adjusted, tilts, atLanding, moves, logMass, density, pending);
    }

    /** Collects each origin's step. */
    void integrate(List<StartingPoint> origins, Accuracy accuracy) {
        pending.clear();
        for (StartingPoint origin : origins) {
            if (Double.isFinite(origin.logDensity + origin.gradient + origin.hessian)) start(origin, accuracy);
            else origin.fail();
        }
        while (!pending.isEmpty()) runBatch(accuracy);
    }

    private void start(StartingPoint origin, Accuracy accuracy) {
        double[] cuts = accuracy.tolerance() < COARSE_TOLERANCE ? FIRST_CUTS : COARSE_FIRST_CUTS;
        if (proposal instanceof Loading loading) cuts = loading.withCuts(cuts);
        for (int i = 0; i + 1 < cuts.length; i++) {
            NoiseCell cell = new NoiseCell(origin, cuts[i], cuts[i + 1], FIXED, FIXED, 0);
            cell.frontier = i == 0 ? -1 : i + 2 == cuts.length ? 1 : 0;
            pending.add(cell);
        }
    }

    private void runBatch(Accuracy accuracy) {
        int cells = 0;
        while (cells < CELLS_PER_BATCH && !pending.isEmpty()) {
            batch[cells] = pending.remove();
            if (!batch[cells].origin.hasFailed()) load(batch[cells], cells++ * WIDTH);
        }
        if (cells == 0) return;
        int lanes = cells * WIDTH;
        proposal.propose(lanes, moves);
        for (int i = 0; i < cells; i++) obstacles[i].find(batch[i]);
        weigh(lanes, moves.logRatio, moves.noise, logMass);
        if (tilts || proposal instanceof Loading) DirichletForms.addScaled(moves.logTilt, 0, 1, logMass, 0, lanes);
        math.exp(lanes, logMass, density);
        for (int i = 0; i < cells; i++) refinement.settle(batch[i], i * WIDTH, obstacles[i], accuracy);
    }

    /** log(a φ). A ratio that is NaN, after a trajectory has overflowed, stays NaN and counts as a rejection. */
    private static void weigh(int lanes, double[] logRatio, double[] noise, double[] logMass) {
        for (int i = 0; i < lanes; i++) {
            logMass[i] = Math.min(0, logRatio[i]) - (0.5 * noise[i] * noise[i] + LOG_SQRT_TWO_PI);
        }
    }

    private void load(NoiseCell cell, int offset) {
        StartingPoint origin = cell.origin;
        double half = cell.half();
        double middle = cell.from + half;
        for (int j = 0; j < WIDTH; j++) {
            moves.x[offset + j] = origin.x;
            moves.logDensity[offset + j] = origin.logDensity;
            moves.gradient[offset + j] = origin.gradient;
            moves.hessian[offset + j] = origin.hessian;
            moves.noise[offset + j] = middle + half * Panel.position(j);
        }
        if (proposal instanceof Loading loading) loading.load(origin, offset);
        moves.noise[offset] = cell.from + cell.inset;
        moves.noise[offset + LAST] = cell.to - cell.inset;
    }
}
