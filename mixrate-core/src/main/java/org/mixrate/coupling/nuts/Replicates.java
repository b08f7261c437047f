package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.GradientService;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;

/**
 * Many independent chains under one setting. A few go ahead to show what a chain costs, and that sets how many there are
 * and how many draws they make. No chain is kept or dropped for what it did itself, so they are a fair sample.
 */
final class Replicates {

    /** With no failure among so many, the 95% limit on the share that fail is 2.3%. */
    static final int MOST = 128;

    /** One usual run. */
    static final int FEWEST = 4;

    /** With no failure among so many, that limit is below 5%. */
    static final int ENOUGH = 64;

    /** As many chains go ahead as could be afforded if each took so many gradients. */
    private static final long TYPICAL_CHAIN = 200_000;

    /** Chains that share a batch come nearly free if they raise its cost by no more than this factor. It is chosen by judgement. */
    private static final double NEARLY_FREE = 1.5;

    /** The work may be stretched so many times for the sake of a second run, and of a failure that hits one chain in ten. */
    private static final int OVERDRAFT = 3;

    /** After so many iterations the metric has been adapted twice, and a draw costs about what it will. */
    private static final int SETTLED = 200;

    /** Figures for longer runs are scaled from so many draws of each chain. */
    private static final int MOST_DRAWS = 2000;

    static final int FEWEST_DRAWS = 250;

    /** The numbers that all the chains may keep, which take 320 MB. */
    private static final long MOST_KEPT = 40_000_000;

    /** A chain is given up once it has taken so many times the median chain's gradients, or more if that is cheap. */
    static final int SLOW = 10;

    final NutsSettings settings;
    final List<StanChain> chains = new ArrayList<>();

    private final PooledModel model;
    private final Budget budget;
    private final States starts;
    private int draws;
    private long spent;

    /** Runs up to {@code most} chains, for about {@code usual} gradients. The budget is a limit that no run passes. */
    Replicates(PooledModel model, NutsSettings settings, Start start, int most, long usual, Budget budget) {
        this(model, settings, start, most, FEWEST_DRAWS, usual, budget, any -> false);
    }

    /**
     * The same, but the draws are cut to save work only as far as {@code fewestDraws}. Once the chains have had their usual work,
     * and what is left is dear, they stop where they are if they show a {@code fault}.
     */
    Replicates(
            PooledModel model,
            NutsSettings settings,
            Start start,
            int most,
            int fewestDraws,
            long usual,
            Budget budget,
            Predicate<List<StanChain>> fault) {
        this.model = model;
        this.settings = settings;
        this.budget = budget;
        int d = model.dimension();
        draws = Math.min(settings.drawsPerChain(), MOST_DRAWS);
        if (8L * FEWEST * draws * d > MOST_KEPT) draws = Math.min(draws, FEWEST_DRAWS);
        long kept = (long) d * (draws + (settings.metric() == Mass.Named.DENSE ? 4L * d : 0));
        int room = (int) Math.max(FEWEST, Math.min(most, MOST_KEPT / kept));
        starts =
                model.at(Starts.attempt(model.states(), start, budget.branch(-1).streams(0, room)));
        resize(affordable(room, TYPICAL_CHAIN, usual));
        BooleanSupplier faulted = () -> spent >= usual && isRestDear(usual) && fault.test(chains);
        runUntil(() -> isDecided() || median(StanChain::iterations) >= SETTLED || faulted.getAsBoolean());
        if (faulted.getAsBoolean()) return;
        plan(room, fewestDraws, usual);
        runUntil(() -> isOver(usual) || faulted.getAsBoolean());
    }

    /** Whether the least that is left, one run with the fewest draws, would pass even the stretched work. */
    private boolean isRestDear(long usual) {
        double left = settings.warmup() + Math.min(draws, FEWEST_DRAWS) - median(StanChain::iterations);
        GradientService service = model.service();
        return left * median(StanChain::pace) * service.cost(FEWEST) > (double) OVERDRAFT * usual * service.unit();
    }

    /** Makes the draws that were left out to save work, where they fit in memory. Returns whether there were any. */
    boolean lengthen() {
        int all = Math.min(settings.drawsPerChain(), MOST_DRAWS);
        boolean affordable =
                (long) all * chains.size() * model.dimension() <= MOST_KEPT && 4 * spent < budget.evaluations();
        if (all == draws || !affordable || complete().size() < chains.size()) return false;
        draws = all;
        for (StanChain chain : chains) chain.lengthen(draws);
        runUntil(() -> chains.stream().allMatch(StanChain::isFinished));
        if (complete().size() == chains.size()) return true;
        draws = chains.stream().mapToInt(chain -> chain.draws.size()).min().orElseThrow();
        for (StanChain chain : chains) chain.shorten(draws);
        return true;
    }

    private void runUntil(BooleanSupplier done) {
        while (spent < budget.evaluations() && !done.getAsBoolean()) {
            budget.progress()
                    .report("iteration " + Numbers.count((long) median(StanChain::iterations)) + " of "
                            + Numbers.count(settings.warmup() + draws) + " in " + chains.size() + " chains");
            spent += PausedChain.round(chains, model, budget);
        }
    }

    private void resize(int count) {
        long[] keys = budget.streams(0, count);
        chains.subList(Math.min(count, chains.size()), chains.size()).clear();
        for (int i = chains.size(); i < count; i++) {
            chains.add(new StanChain(settings, model.dimension(), draws, keys[i]));
            chains.get(i).start(starts, i);
        }
    }

    /** Fewer draws lose less than fewer chains do, so they go first. */
    private void plan(int room, int fewestDraws, long usual) {
        while (draws > fewestDraws && affordable(room, chainCost(), usual) < Math.min(room, ENOUGH))
            draws = Math.max(fewestDraws, draws / 2);
        for (StanChain chain : chains) chain.shorten(draws);
        int stretched = affordable(Math.min(room, 4 * FEWEST), chainCost(), OVERDRAFT * usual);
        resize(Math.max(stretched, affordable(room, chainCost(), usual)));
    }

    /**
     * The most chains of this cost, in whole runs, that so many gradients pay for, or that cost little more than one run. If one run
     * would pass the budget, half a run is better than none.
     */
    private int affordable(int room, double each, long gradients) {
        GradientService service = model.service();
        double run = service.cost(FEWEST);
        if (each * run > (double) budget.evaluations() * service.unit() && NEARLY_FREE * service.cost(FEWEST / 2) < run)
            return FEWEST / 2;
        double limit = Math.max((double) gradients * service.unit() / each, NEARLY_FREE * run);
        int count = room / FEWEST * FEWEST;
        while (count > FEWEST && service.cost(count) > limit) count -= FEWEST;
        return count;
    }

    /** The gradients of a whole chain, if it goes on at the present pace. */
    private double chainCost() {
        return Math.max(
                1,
                median(chain ->
                        chain.gradients + Math.max(0, settings.warmup() + draws - chain.iterations()) * chain.pace()));
    }

    /** Whether every chain has ended, or the few that are left have taken too long, or are dear and stranded. */
    private boolean isOver(long usual) {
        List<StanChain> left =
                chains.stream().filter(chain -> !chain.isFinished()).toList();
        if (left.isEmpty()) return true;
        boolean slow = isDecided()
                && left.stream().mapToLong(chain -> chain.gradients).min().orElseThrow()
                        > SLOW * median(chain -> chain.gradients);
        if (slow && spent > usual / 2) return true;
        return isDecided() && spent / OVERDRAFT > usual && left.stream().allMatch(this::isStranded);
    }

    /**
     * Whether its step is still collapsed when the metric has been adapted twice, and it lies so far below the typical chain's
     * density that it would not arrive if it climbed by its whole recent spread in every iteration of the warm-up that is left.
     */
    private boolean isStranded(StanChain chain) {
        if (chain.iterations() < SETTLED || chain.step >= ChainFailures.COLLAPSED * median(any -> any.step))
            return false;
        Stretch latest = chain.stretch().orElseThrow();
        double gap = median(any -> any.tree.logDensity()) - latest.meanLogDensity();
        int left = Math.max(Stretch.LENGTH, settings.warmup() - chain.iterations());
        return gap > left * Math.max(1, latest.sd(model.dimension()));
    }

    /** Whether most chains ended within the budget, so that the others can be called slow. */
    boolean isDecided() {
        return 2 * chains.stream().filter(StanChain::isFinished).count() > chains.size();
    }

    /** The chains as they stand, until they are lengthened. */
    ChainSet ended() {
        return new ChainSet(settings, chains, draws, spent);
    }

    List<StanChain> complete() {
        return chains.stream().filter(StanChain::isComplete).toList();
    }

    private double median(ToDoubleFunction<StanChain> figure) {
        return median(chains, figure);
    }

    static double median(List<StanChain> some, ToDoubleFunction<StanChain> figure) {
        return Statistics.quantile(some.stream().mapToDouble(figure).toArray(), 0.5);
    }
}
