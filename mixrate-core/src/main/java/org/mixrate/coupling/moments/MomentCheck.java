package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.UnseenOutcomes;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.TailShape;
import org.mixrate.reason.MomentReason;
import org.mixrate.reason.Reason;

/** Decides which functions of a stationary state have a mean and a variance, from the law itself and not from a run. */
public final class MomentCheck {
    /** The most functions from which to climb to a pole. */
    private static final int MOST_CLIMBS = 8;

    /** The normal scores that are spent on an update's rare states. */
    private static final int WEIGHING_SCORES = 1 << 21;

    private final StateFunctions functions;
    private final List<String> families;
    private final Reference reference;
    private final Budget budget;
    private final ConditionalLines lines;
    private final List<String> names;
    private @Nullable SearchOrder searchOrder;
    private @Nullable Field field;
    private @Nullable WeightedEnsemble rareStates;
    private @Nullable UnseenOutcomes unseenOutcomes;
    private @Nullable StateWindows stateWindows;

    /**
     * What was found of one function.
     *
     * @param unseenMean the part of E|f − centre| that comes from sizes larger than the run saw
     * @param unseenVariance the same of E(f − centre)²
     * @param bounded whether the function is declared so, or stays within 1 of its centre on every line, as a probability does, and its draws go no farther
     * @param complete whether there was room for every search that applies to the function
     */
    public record Finding(
            Optional<MissingMoment> lack,
            double unseenMean,
            double unseenVariance,
            boolean bounded,
            boolean complete) {}

    public MomentCheck(StateFunctions functions, List<String> names, Reference reference, Budget budget) {
        this.functions = functions;
        this.reference = reference;
        this.budget = budget;
        this.names = names;
        families = names.stream().map(name -> name.replaceAll("\\[[^]]*]", "")).toList();
        lines = functions.kernel.sweep().isPresent()
                ? new NoiseLines(functions, functions.kernel.sweep().get(), reference.settling() / 2, budget)
                : new StateLines(functions, reference.spheres().whitening());
    }

    /** {@code seen} holds, for each function, the largest distance from its centre that a run has seen. */
    public List<Finding> findings(double[] seen) {
        LineScan scan = new LineScan(lines, functions, seen, budget);
        List<Optional<MissingMoment>> lacks = new ArrayList<>(Collections.nCopies(seen.length, Optional.empty()));
        note(lacks, MissingMoment.Cause.TAIL, scan.tails);
        note(lacks, MissingMoment.Cause.POLE, scan.poles);
        RareBranchScan branches = new RareBranchScan(field(), functions, seen, budget);
        double[][] behind = branches.indices();
        note(lacks, MissingMoment.Cause.TAIL, behind[0]);
        note(lacks, MissingMoment.Cause.POLE, behind[1]);
        boolean[] skipped = new boolean[seen.length];
        double[] marginal = new double[seen.length];
        if (functions.kernel.target().isPresent() && functions.kernel.dimension() > 1) {
            PooledModel target = functions.kernel.target().get();
            SearchOrder order = searchOrder();
            ScaleScan scales = new ScaleScan(target, functions, order.ordered, reference, seen, budget);
            double[] ridged = new RidgeMasses(target, reference).variances(functions, seen);
            Arrays.setAll(marginal, j -> Math.max(scales.unseenVariances[j], ridged[j]));
            RidgeScan ridges = new RidgeScan(target, functions, order, reference, budget);
            note(lacks, MissingMoment.Cause.TAIL, scales.indices);
            note(lacks, MissingMoment.Cause.TAIL, ridges.steady);
            note(lacks, MissingMoment.Cause.POLE, pointPoles(target, order));
            note(lacks, MissingMoment.Cause.UNSEEN, scales.unsettled);
            note(lacks, MissingMoment.Cause.UNSTEADY, ridges.indices);
            for (int j = 0; j < seen.length; j++) skipped[j] = scales.skipped[j] || ridges.skipped[j];
        }
        note(
                lacks,
                MissingMoment.Cause.TAIL,
                branches.remoteIndices(
                        j -> lacks.get(j).filter(lack -> lack.order() == 2).isPresent()));
        if (lines instanceof NoiseLines) {
            double[][] outlying = rareStates().x;
            SustainedGrowth growth = new SustainedGrowth(functions, walkers(-2), outlying, reference.settling());
            note(lacks, MissingMoment.Cause.TAIL, growth.indices);
        }
        note(lacks, MissingMoment.Cause.DRAWS, drawnIndices(lacks));
        Map<String, Integer> lowest = new HashMap<>();
        for (int j = 0; j < seen.length; j++) {
            String family = families.get(j);
            lacks.get(j).ifPresent(lack -> lowest.merge(family, lack.order(), Math::min));
        }
        List<Finding> findings = new ArrayList<>();
        for (int j = 0; j < seen.length; j++) {
            Optional<MissingMoment> lack = lacks.get(j);
            if (lack.isEmpty() && (skipped[j] || !scan.isComplete()))
                lack = Optional.ofNullable(lowest.get(families.get(j)))
                        .map(order -> new MissingMoment(order, MissingMoment.Cause.FAMILY, Double.NaN));
            findings.add(new Finding(
                    lack,
                    Math.max(scan.unseen[0][j], branches.unseen[0][j]),
                    Math.max(Math.max(scan.unseen[1][j], branches.unseen[1][j]), marginal[j]),
                    isDeclaredBounded(j)
                            || (lines instanceof StateLines && seen[j] <= scan.largest[j] && scan.largest[j] <= 1),
                    !skipped[j] && scan.isComplete() && !field().omits(j)));
        }
        return findings;
    }

    /** A note on the functions that keep their moments although some search had no room for them, if there are any. */
    public static List<Reason> omissions(List<String> names, List<Finding> findings) {
        List<String> omitted = IntStream.range(0, names.size())
                .filter(j -> findings.get(j).lack.isEmpty() && !findings.get(j).complete)
                .mapToObj(names::get)
                .toList();
        if (omitted.isEmpty()) return List.of();
        return List.of(MomentReason.MOMENT_SEARCH_RATIONED.of(omitted.size(), names.size(), omitted.get(0)));
    }

    private boolean isDeclaredBounded(int function) {
        int coordinate = functions.kernel.labels().indexOf(names.get(function));
        return coordinate >= 0
                && functions
                        .kernel
                        .sweep()
                        .filter(sweep -> sweep.supports().get(coordinate).isBounded())
                        .isPresent();
    }

    private SearchOrder searchOrder() {
        if (searchOrder == null) searchOrder = new SearchOrder(functions, families, reference, budget.seed());
        return searchOrder;
    }

    private Field field() {
        if (field != null) return field;
        field = lines instanceof NoiseLines runs
                ? new NoiseField(functions, runs, SearchOrder.order(functions, families), budget.seed())
                : new StateField(functions, (StateLines) lines, searchOrder(), reference, budget.seed());
        return field;
    }

    /** Where the pilot's draws suggest a tail without a variance, the indices that they give. */
    private double[] drawnIndices(List<Optional<MissingMoment>> known) {
        double[] indices = TailIndex.none(functions.count());
        Optional<HeavyTail> suspect = reference.tail().filter(tail -> tail.drawn() && tail.index() <= 2);
        if (suspect.isEmpty()) return indices;
        double[][] values = functions.valuesAt(reference.draws().x);
        for (int j = 0; j < indices.length; j++) {
            if (known.get(j).isPresent() || isDeclaredBounded(j)) continue;
            indices[j] = names.get(j).equals(suspect.get().coordinate())
                    ? suspect.get().index()
                    : 1 / Math.max(0, TailShape.upperLimit(values[j], 0));
        }
        return indices;
    }

    /** Adds the moments that these tail indices rule out. */
    private static void note(List<Optional<MissingMoment>> lacks, MissingMoment.Cause cause, double[] indices) {
        for (int j = 0; j < indices.length; j++)
            lacks.set(j, MissingMoment.lower(lacks.get(j), MissingMoment.of(cause, indices[j])));
    }

    /** The indices of the {@link PointPoles}, for the most outlying functions of a few coordinates. */
    private double[] pointPoles(PooledModel density, SearchOrder order) {
        double[] poles = TailIndex.none(functions.count());
        List<Integer> examined = order.ordered.stream()
                .filter(j -> order.arguments[j].length > 1 && order.arguments[j].length <= PointPoles.MOST_ARGUMENTS)
                .limit(MOST_CLIMBS)
                .toList();
        budget.workers().forEach(examined.size(), i -> {
            budget.checkpoint();
            int j = examined.get(i);
            poles[j] = PointPoles.index(density, functions, j, order.arguments[j], reference.moments().sd);
        });
        return poles;
    }

    private WeightedEnsemble rareStates() {
        if (rareStates != null) return rareStates;
        Sweep sweep = functions.kernel.sweep().orElseThrow();
        ScoreWindows windows = new ScoreWindows(sweep, unseenOutcomes(sweep));
        rareStates = new WeightedEnsemble(
                walkers(-1), new Rarity(sweep, reference), reference.draws(), windows.entries, WEIGHING_SCORES);
        return rareStates;
    }

    private UnseenOutcomes unseenOutcomes(Sweep sweep) {
        if (unseenOutcomes == null)
            unseenOutcomes = new UnseenOutcomes(
                    sweep, reference.draws(), budget.branch(-3).seed());
        return unseenOutcomes;
    }

    private Walkers walkers(int branch) {
        return new Walkers(
                functions.kernel, reference.moments(), budget.branch(-2).branch(branch));
    }

    /** Where a chain may stay for long without a run showing it. */
    public List<ImportancePoints.Region> outskirts() {
        if (!(lines instanceof StateLines own)) return rareStates().regions();
        int[] directions =
                LineScan.choose(own, functions, new double[functions.count()], ImportancePoints.MOST_LINES, budget);
        return ImportancePoints.of(
                functions.kernel.target().orElseThrow(), reference, own, directions, functions.count(), budget);
    }

    /** The small sets among the usual states that a run of so many steps may never have entered. */
    public List<ImportancePoints.Region> windows(double steps) {
        Optional<Sweep> sweep = functions.kernel.sweep();
        if (sweep.isEmpty()) return List.of();
        if (stateWindows == null)
            stateWindows = new StateWindows(sweep.get(), reference.moments(), unseenOutcomes(sweep.get()));
        return stateWindows.regions(steps);
    }

    /** Only the {@link Finding#unseenVariance} of each function, which needs no search for tails. */
    public double[] unseenVariances(double[] seen) {
        double[] variances = new LineScan(lines, functions, seen, budget).unseen[1];
        double[] behind = new RareBranchScan(field(), functions, seen, budget).unseen[1];
        Arrays.setAll(variances, j -> Math.max(variances[j], behind[j]));
        return variances;
    }
}
