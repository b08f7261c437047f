package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Support;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.RunLengths;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;

/**
 * The autocorrelation time τ = 2 ⟨f − πf, h⟩ / Var f − 1, where (I − P) h = f − πf.
 *
 * <p>Each mesh is finer than the last, reaches farther into the tails and nearer to the walls. What lies beyond all of
 * them is judged by {@link MomentExistence} and {@link TailExcursions}.
 */
public final class RunLengthAnalysis {
    private static final int LEVELS = 4;
    private static final int MOST_EDGES = 900;
    private static final double GOAL = 1e-4;
    private static final double WORST = 1e-2;
    /** A power-law tail can hold this many times more variance beyond the mesh than at its rim. */
    private static final double BEYOND_RIM = 10;

    private final LineChain chain;
    private final ChainStructure ground;
    private final Observable observable;
    private final double[] breaks;

    /** Where the observable or the density may be unbounded. */
    private final double[] poles;

    private final List<String> notes;
    /** How many times farther out than its own mesh a computed law is followed. */
    private double extension = 1;

    /**
     * The figures on one mesh.
     *
     * @param ends what the two ends of a run add to the variance of its sum, in units of Var f
     * @param rimShare the share of the variance that lies near the ends of a computed law's mesh, or beyond any mesh
     * @param farTime what {@link TailExcursions} beyond the mesh add to τ
     */
    private record Level(double mean, double variance, double time, double ends, double rimShare, double farTime) {}

    private RunLengthAnalysis(LineChain chain, Observable asked) {
        this.chain = chain;
        ground = chain.ground();
        this.observable = ground.landings().exist() ? ObservableMesh.withRoomAtBreaks(asked, chain.survey()) : asked;
        breaks = new DoubleList()
                .addAll(chain.survey().walls())
                .addAll(observable.landmarks().breaks())
                .toSortedSet();
        poles = new DoubleList()
                .addAll(chain.survey().walls())
                .addAll(asked.landmarks().breaks())
                .addAll(asked.landmarks().centres())
                .toSortedSet();
        notes = Wording.notesOn(chain);
    }

    public static RunLength of(LineChain chain, Observable observable, RunGoal goal) {
        Optional<String> escape = chain.ground().escape();
        if (escape.isPresent() || chain.ground().stationaryLaw().isEmpty())
            return RunLength.none(
                    escape.orElseGet(chain.ground()::whyNoLaw), Evidence.NUMERICAL, Wording.notesOn(chain));
        RunLength length = goal.quantile().isPresent()
                ? QuantileRunLength.of(chain, observable, goal)
                : ofMean(chain, observable, goal);
        if (!isCut(chain, observable)) return length;
        return length.withNotes(List.of("The circle is cut at ±π, where " + observable + " jumps, and these figures"
                + " depend on that cut. A periodic function has none: try --of 'cos(x)'."));
    }

    /** For a chain that is known to have a stationary law. */
    static RunLength ofMean(LineChain chain, Observable observable, RunGoal goal) {
        return new RunLengthAnalysis(chain, observable).ofMean(goal);
    }

    /** Whether the state is an angle, and the observable differs at its two ends by more than rounding. */
    private static boolean isCut(LineChain chain, Observable observable) {
        if (!chain.survey().target().support().circular()) return false;
        double low = observable.function().applyAsDouble(-Math.PI);
        double high = observable.function().applyAsDouble(Math.PI);
        double inside = observable.function().applyAsDouble(1);
        return Math.abs(high - low) > 1e-9 * (Math.abs(low) + Math.abs(inside));
    }

    private RunLength ofMean(RunGoal goal) {

        if (chain.isBiased())
            notes.add("The mean is that of the chain's own stationary law, so a longer run does not remove the bias.");
        Optional<Level> coarse = Optional.empty();
        Optional<Level> fine = Optional.empty();
        for (int level = 0; level < LEVELS && !isSettled(coarse, fine); level++) {
            chain.progress().report("solving the Poisson equation, mesh " + (level + 1));
            double memory = fine.isPresent() ? 100 * Math.max(1e3, Math.abs(fine.get().time)) : 1e5;
            // The noise of an update can have a heavy tail, so each level follows rarer draws.
            Optional<Level> finer = solve(
                    level,
                    TransferOperator.toleranceFor(chain.sampler().isPresent() ? memory : memory * Math.pow(50, level)));
            // Once the figure has nearly settled, a larger change is rounding in the far tails.
            double before = change(coarse, fine);

            if (finer.isEmpty() || (before < WORST / 2 && !(change(fine, finer) <= before))) break;
            coarse = fine;
            fine = finer;
            if (finer.get().rimShare > GOAL && !chain.isReversible()) extension *= level == 0 ? 1.4 : 40;
        }
        if (coarse.isEmpty() || fine.isEmpty())
            return without("the Poisson equation could not be solved on any fine mesh", Optional.empty());
        Level level = fine.get();
        DoubleUnaryOperator centred = x -> observable.function().applyAsDouble(x) - level.mean;
        boolean settles = level.variance == 0
                || Math.abs(coarse.get().variance / level.variance - 1) + BEYOND_RIM * level.rimShare < WORST;
        if (!(level.variance >= 0 && settles && moments().hasVariance(centred, poles, Math.sqrt(level.variance)))) {
            return without(
                    "the variance of " + observable
                            + " does not settle: it is infinite, or lies too far out to compute",
                    Optional.empty());
        }
        if (level.variance == 0) {
            return without(observable + " is constant wherever the chain has mass, so its mean needs no run", fine);
        }
        double error = change(coarse, fine) * level.time + level.farTime;
        if (!(level.time > 0 && error < WORST * level.time && moments().excursionSumsHaveVariance(centred))) {
            return without(
                    "the autocorrelation time does not settle: it is infinite, as when the chain sticks or its tails are heavy, or too long to compute",
                    fine);
        }
        if (ground.obstacle().isPresent()) {
            notes.add(
                    "The chain has no geometric rate, because "
                            + ground.obstacle().get() + ". These figures leave out"
                            + " the states that are too rare to compute, and a run that starts or lands there can be far worse.");
        }
        return new RunLength(
                OptionalDouble.of(
                        RunLengths.steps(level.time + error, level.ends, goal.drawsFor(Math.sqrt(level.variance)))),
                Optional.of(new Estimate(level.time, error)),
                "the chain's Poisson equation gives that autocorrelation time on two meshes",
                OptionalDouble.of(level.mean),
                OptionalDouble.of(Math.sqrt(level.variance)),
                Evidence.NUMERICAL,
                notes);
    }

    private static boolean isSettled(Optional<Level> coarse, Optional<Level> fine) {
        return fine.isPresent() && change(coarse, fine) < GOAL + 2 * BEYOND_RIM * Math.min(GOAL, fine.get().rimShare);
    }

    private static double change(Optional<Level> coarse, Optional<Level> fine) {
        if (coarse.isEmpty() || fine.isEmpty() || !(fine.get().time > 0)) return Double.POSITIVE_INFINITY;
        return Math.abs(coarse.get().time / fine.get().time - 1)
                + Math.abs(coarse.get().variance / fine.get().variance - 1)
                + BEYOND_RIM * fine.get().rimShare
                + 1e-9;
    }

    private Optional<Level> solve(int level, double perStep) {
        double[] edges = mesh(level);
        if (edges.length < 2 || edges.length > MOST_EDGES) return Optional.empty();
        Optional<TransferOperator> built =
                TransferOperator.on(edges, breaks, ground.walls().stride(), chain.survey(), chain.steps(), perStep);
        if (built.isEmpty()) return Optional.empty();
        TransferOperator transfer = built.get();
        double[] cells = transfer.space().edges();
        PiecewiseLaw law =
                (chain.isReversible() ? chain.survey().law() : transfer.law(transfer.stationary())).cutAt(cells);
        double from = cells[0];
        double to = cells[cells.length - 1];
        DoubleUnaryOperator f = x -> value(Math.max(
                from + 1e-9 * (cells[1] - from), Math.min(to - 1e-9 * (to - cells[cells.length - 2]), x)));
        double typical = f.applyAsDouble(law.quantile(0.4));
        double mean = typical + law.mean(x -> f.applyAsDouble(x) - typical);
        DoubleUnaryOperator centred = x -> f.applyAsDouble(x) - mean;
        double variance = law.mean(x -> Math.pow(centred.applyAsDouble(x), 2));
        double[] accumulated = transfer.accumulate(transfer.project(law, centred));
        DoubleUnaryOperator inside = x -> chain.survey().contains(x) ? centred.applyAsDouble(x) : 0;
        double sum = transfer.integral(accumulated, inside);
        // The ends add at most Var f to a reversible chain's sum, and up to −4 Σ k Cov(f₀, fₖ) to that of one that
        // rotates.
        double ends = chain.isReversible()
                ? 0
                : -4 * (transfer.integral(transfer.accumulate(accumulated), inside) - sum) / variance;
        double centre = law.quantile(0.5);
        double left = from == chain.survey().hull().lower() ? from : from + 0.1 * (centre - from);
        double right = to == chain.survey().hull().upper() ? to : to - 0.1 * (to - centre);
        double time = 2 * sum / variance - 1;
        double rim = chain.isReversible()
                ? 0
                : law.mean(x -> x < left || x > right ? Math.pow(centred.applyAsDouble(x), 2) : 0);
        DoubleUnaryOperator unclamped = x -> observable.function().applyAsDouble(x) - mean;
        double beyond = chain.isReversible()
                ? moments().beyond(from, to, unclamped)
                : ground.landingOutside(from, to, x -> Math.pow(unclamped.applyAsDouble(x), 2)) * Math.max(1, time / 2);
        return Optional.of(new Level(
                mean,
                variance,
                time,
                ends > 1 ? ends : 1,
                variance > 0 ? (Math.abs(rim) + Math.abs(beyond) / BEYOND_RIM) / variance : 0,
                TailExcursions.beyond(chain, from, to, unclamped) / variance));
    }

    private MomentExistence moments() {
        return new MomentExistence(chain, ground.stationaryLaw().orElseThrow());
    }

    private double value(double x) {
        double value = observable.function().applyAsDouble(x);
        if (Double.isNaN(value) && chain.survey().contains(x)) {
            throw new InputException(observable + " is NaN at x = " + Numbers.text(x, 6) + ", where the chain can be");
        }
        return value;
    }

    private double[] mesh(int level) {
        double[] bulk = extended(ground.meshOverMass(26 + 14 * level, Math.pow(10, 3 + level)));
        ObservableMesh fitted =
                new ObservableMesh(observable, ground.stationaryLaw().orElseThrow(), level);
        double stride = Math.min(ground.walls().stride(), chain.survey().law().spread());
        double[] mesh = fitted.refine(bulk, chain.survey().walls(), stride);
        for (int halving = 0; halving < (level + 1) / 2; halving++) mesh = DoubleList.halved(mesh);
        return mesh;
    }

    private double[] extended(double[] edges) {
        DoubleList more = new DoubleList().addAll(edges);
        double centre = ground.stationaryLaw().orElseThrow().quantile(0.5);
        Support hull = chain.survey().hull();
        for (double factor = 1.1; factor <= extension; factor *= factor < 1.4 ? 1.1 : 1.8) {
            more.add(Math.max(hull.lower(), centre + factor * (edges[0] - centre)));
            more.add(Math.min(hull.upper(), centre + factor * (edges[edges.length - 1] - centre)));
        }
        return more.toSortedSet();
    }

    private RunLength without(String reason, Optional<Level> moments) {
        return new RunLength(
                OptionalDouble.empty(),
                Optional.empty(),
                reason,
                moments.isPresent() ? OptionalDouble.of(moments.get().mean) : OptionalDouble.empty(),
                moments.isPresent() ? OptionalDouble.of(Math.sqrt(moments.get().variance)) : OptionalDouble.empty(),
                Evidence.NUMERICAL,
                notes);
    }
}
