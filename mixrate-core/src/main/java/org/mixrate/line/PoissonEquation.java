package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Support;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.result.Estimate;

/**
 * Solves (I − P) h = f − πf by Galerkin's method, which gives the autocorrelation time τ = 2 ⟨f − πf, h⟩ / Var f − 1.
 * Each mesh is finer than the last, and reaches farther into the tails and nearer to the ends of the support.
 */
final class PoissonEquation {
    private static final int LEVELS = 4;
    private static final int MOST_EDGES = 900;

    /** The relative change between meshes at which refinement stops. The constants here are chosen by judgement. */
    private static final double GOAL = 1e-4;

    /** A variance or a τ with a larger relative error than this is not given. */
    private static final double WORST = 1e-2;

    /** A power-law tail is taken to hold this many times more variance beyond the mesh than in its outer tenth. */
    private static final double BEYOND_MESH = 10;

    /** That tenth, as a share of the way from an end to the median. */
    private static final double OUTER_PART = 0.1;

    /** Added to each relative error, since meshes can agree by more than their quadrature is accurate. */
    private static final double LEAST_ERROR = 1e-9;

    private final LineChain chain;
    private final ChainStructure structure;
    private final Observable observable;
    private final double[] breaks;

    /** How many times farther out than its own mesh a computed law is followed. */
    private double extension = 1;

    /**
     * The figures on one mesh.
     *
     * @param ends what the two ends of a run add to the variance of its sum, in units of Var f
     * @param outerShare the share of the variance that lies near the ends of a computed law's mesh, or beyond any mesh
     * @param farTime what {@link TailExcursions} beyond the mesh add to τ
     */
    record Solution(double mean, double variance, double time, double ends, double outerShare, double farTime) {
        boolean agreesInVariance(Solution coarse) {
            return variance == 0
                    || (variance > 0 && Math.abs(coarse.variance / variance - 1) + BEYOND_MESH * outerShare < WORST);
        }

        /** τ with its error, unless that is too large. */
        Optional<Estimate> timeCheckedBy(Solution coarse) {
            double error = changeFrom(coarse) * time + farTime;
            return time > 0 && error < WORST * time ? Optional.of(new Estimate(time, error)) : Optional.empty();
        }

        private double changeFrom(Solution coarse) {
            if (!(time > 0)) return Double.POSITIVE_INFINITY;
            return Math.abs(coarse.time / time - 1)
                    + Math.abs(coarse.variance / variance - 1)
                    + BEYOND_MESH * outerShare
                    + LEAST_ERROR;
        }
    }

    private PoissonEquation(LineChain chain, Observable observable) {
        this.chain = chain;
        this.observable = observable;
        structure = chain.structure();
        breaks = new DoubleList()
                .addAll(chain.survey().walls())
                .addAll(observable.landmarks().breaks())
                .toSortedSet();
    }

    /** The solutions on successive meshes, the finest first. */
    static List<Solution> solve(LineChain chain, Observable observable) {
        PoissonEquation equation = new PoissonEquation(chain, observable);
        List<Solution> solutions = new ArrayList<>();
        double change = Double.POSITIVE_INFINITY;
        for (int level = 0; level < LEVELS; level++) {
            chain.progress.report("solving the Poisson equation, mesh " + (level + 1));
            double memory = TransferOperator.memory(level == 0 ? 0 : solutions.get(0).time);
            // The noise of an update can have a heavy tail, so each level follows rarer draws.
            if (!chain.hasTarget()) memory *= Math.pow(50, level);
            Solution finer =
                    equation.solve(level, TransferOperator.toleranceFor(memory)).orElse(null);
            if (finer == null) break;
            double before = change;
            if (level > 0) change = finer.changeFrom(solutions.get(0));
            // Once the figure has nearly converged, a larger change is rounding in the far tails.
            if (before < WORST / 2 && !(change <= before)) break;
            solutions.add(0, finer);
            if (change < GOAL + 2 * BEYOND_MESH * Math.min(GOAL, finer.outerShare)) break;
            if (finer.outerShare > GOAL && !chain.isReversible()) equation.extension *= level == 0 ? 1.4 : 40;
        }
        return solutions;
    }

    private Optional<Solution> solve(int level, double perStep) {
        double[] edges = mesh(level);
        if (edges.length < 2 || edges.length > MOST_EDGES) return Optional.empty();
        TransferOperator transfer = structure.transferOn(edges, breaks, perStep).orElse(null);
        if (transfer == null) return Optional.empty();
        double[] cells = transfer.space().edges();
        PiecewiseLaw law =
                (chain.isReversible() ? chain.survey().law() : transfer.law(transfer.stationary())).cutAt(cells);
        double from = cells[0];
        double to = cells[cells.length - 1];
        double lowest = from + 1e-9 * (cells[1] - from);
        double highest = to - 1e-9 * (to - cells[cells.length - 2]);
        DoubleUnaryOperator f = x -> value(Math.max(lowest, Math.min(highest, x)));
        double typical = f.applyAsDouble(law.quantile(PiecewiseLaw.OFF_CENTRE));
        double mean = typical + law.mean(x -> f.applyAsDouble(x) - typical);
        DoubleUnaryOperator centred = x -> f.applyAsDouble(x) - mean;
        double variance = law.mean(x -> Math.pow(centred.applyAsDouble(x), 2));
        double[] accumulated = transfer.accumulate(transfer.project(law, centred));
        DoubleUnaryOperator inside = x -> chain.survey().contains(x) ? centred.applyAsDouble(x) : 0;
        double sum = transfer.integral(accumulated, inside);
        // The ends of a run add at most Var f if the chain is reversible, and else up to −4 Σ k Cov(f₀, fₖ).
        double ends = chain.isReversible()
                ? 0
                : -4 * (transfer.integral(transfer.accumulate(accumulated), inside) - sum) / variance;
        double centre = law.quantile(0.5);
        double left = from == chain.survey().hull().lower() ? from : from + OUTER_PART * (centre - from);
        double right = to == chain.survey().hull().upper() ? to : to - OUTER_PART * (to - centre);
        double time = 2 * sum / variance - 1;
        double outer = chain.isReversible()
                ? 0
                : law.mean(x -> x < left || x > right ? Math.pow(centred.applyAsDouble(x), 2) : 0);
        DoubleUnaryOperator unclamped = x -> observable.function().applyAsDouble(x) - mean;
        double beyond = chain.isReversible()
                ? new MomentExistence(chain, chain.survey().law()).beyond(from, to, unclamped)
                : structure.landingOutside(from, to, x -> Math.pow(unclamped.applyAsDouble(x), 2))
                        * Math.max(1, time / 2);
        return Optional.of(new Solution(
                mean,
                variance,
                time,
                ends > 1 ? ends : 1,
                variance > 0 ? (Math.abs(outer) + Math.abs(beyond) / BEYOND_MESH) / variance : 0,
                TailExcursions.beyond(chain, from, to, unclamped) / variance));
    }

    private double value(double x) {
        double value = observable.function().applyAsDouble(x);
        if (Double.isNaN(value) && chain.survey().contains(x)) throw ObservableLaw.undefinedAt(observable, x);
        return value;
    }

    private double[] mesh(int level) {
        double[] bulk = extended(structure.meshOverMass(26 + 14 * level, Math.pow(10, 3 + level)));
        ObservableMesh fitted =
                new ObservableMesh(observable, structure.stationaryLaw().orElseThrow(), level);
        double stride = Math.min(
                structure.discontinuities.stride(), chain.survey().law().spread());
        double[] mesh = fitted.refine(bulk, chain.survey().walls(), stride);
        for (int halving = 0; halving < (level + 1) / 2; halving++) mesh = DoubleList.halved(mesh);
        return mesh;
    }

    private double[] extended(double[] edges) {
        DoubleList more = new DoubleList().addAll(edges);
        double centre = structure.stationaryLaw().orElseThrow().quantile(0.5);
        Support hull = chain.survey().hull();
        for (double factor = 1.1; factor <= extension; factor *= factor < 1.4 ? 1.1 : 1.8) {
            more.add(Math.max(hull.lower(), centre + factor * (edges[0] - centre)));
            more.add(Math.min(hull.upper(), centre + factor * (edges[edges.length - 1] - centre)));
        }
        return more.toSortedSet();
    }
}
