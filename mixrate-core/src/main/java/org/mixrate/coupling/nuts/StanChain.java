package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Streams;
import org.mixrate.result.RunCheck.Failure;

/** One chain as Stan 2.39 runs it: the search for a first step, the warm-up, and then the draws. */
final class StanChain extends PausedChain {

    /** The step is doubled or halved until the acceptance of one leapfrog crosses this, whatever adapt_delta is. */
    private static final double SEARCHED_ACCEPTANCE = 0.8;

    /** Stan takes a longer step than this for a sign of an improper posterior, and stops. */
    private static final double LONGEST_STEP = 1e7;

    private static final int PACE_MEMORY = 20;

    /** The first stretch leaves out so many iterations, in which a chain is on its way. */
    private static final int APPROACH = 25;

    /** A state after warm-up, and what the transition to it did. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Draw(double[] x, double logDensity, int leapfrogs, boolean diverged, boolean truncated) {}

    final List<Draw> draws = new ArrayList<>();

    /** The states after 0, 1, 2, 4… iterations of the warm-up, and after the last. */
    final List<double[]> warmupStates = new ArrayList<>();

    double step = 1;
    Mass.Given metric;
    long warmupLeapfrogs;

    /** Why Stan would have stopped this chain with an error. */
    Optional<Failure> error = Optional.empty();

    private final NutsSettings settings;
    private final long key;
    private final MetricWindows windows;
    private DualAveraging averaging;
    private int wanted;
    private int iterations;
    private double pace;
    private Stretch growing;
    private Optional<Stretch> stretch = Optional.empty();
    private int probes;
    private boolean searching;

    /** The factor on the step in the present search; 0 until its first leapfrog has shown the way. */
    private double searchFactor;

    StanChain(NutsSettings settings, int dimension, int wanted, long key) {
        super(dimension);
        this.settings = settings;
        this.wanted = wanted;
        this.key = key;
        metric = Whitening.identity(dimension).mass();
        growing = new Stretch(dimension);
        windows = new MetricWindows(settings, dimension);
        averaging = new DualAveraging(settings.adaptDelta(), step);
    }

    /** Begins at the state in this lane, unless no chain can. */
    void start(States states, int lane) {
        place(states, lane);
        warmupStates.add(tree.x().clone());
        if (PooledModel.isUsable(states, lane)) beginSearch();
        else fail(Failure.NO_START);
    }

    /** Ends it as soon as it has so many draws. */
    void shorten(int count) {
        wanted = count;
        if (draws.size() < count) return;
        draws.subList(count, draws.size()).clear();
        finish();
    }

    /** Lets a complete chain go on, until it has so many draws. */
    void lengthen(int count) {
        wanted = count;

        resume();
        beginTransition();
    }

    boolean isComplete() {
        return draws.size() == wanted;
    }

    int iterations() {
        return iterations;
    }

    /** The mean number of leapfrogs in its latest iterations. */
    double pace() {
        return pace;
    }

    /** The latest full one, in the warm-up or after it. */
    Optional<Stretch> stretch() {
        return stretch;
    }

    /** How many have been filled. */
    int stretches() {
        return Math.max(0, iterations - APPROACH) / Stretch.LENGTH;
    }

    List<double[]> states() {
        return draws.stream().map(Draw::x).toList();
    }

    /** Over its draws. */
    double mean(ToDoubleFunction<Draw> figure) {
        return draws.stream().mapToDouble(figure).average().orElse(Double.NaN);
    }

    /** The key to the random numbers of the transition to this draw, counted from 0. */
    long keyOfDraw(int draw) {
        return Streams.key(key, (long) settings.warmup() + draw);
    }

    @Override
    boolean afterTree() {
        if (searching) return continueSearch();
        iterations++;
        pace += (tree.leapfrogs() - pace) / Math.min(iterations, PACE_MEMORY);
        if (iterations > APPROACH && growing.add(tree.x(), tree.logDensity())) {
            stretch = Optional.of(growing);
            growing = new Stretch(tree.x().length);
        }
        if (iterations > settings.warmup()) {
            draws.add(
                    new Draw(tree.x().clone(), tree.logDensity(), tree.leapfrogs(), tree.diverged(), tree.truncated()));
            return !isComplete() && beginTransition();
        }
        warmupLeapfrogs += tree.leapfrogs();
        if (Integer.bitCount(iterations) == 1 || iterations == settings.warmup())
            warmupStates.add(tree.x().clone());
        step = averaging.next(tree.acceptance());
        if (!windows.add(iterations, tree.x())) return beginTransition();
        Optional<Mass.Given> estimate = windows.close();
        if (estimate.isEmpty()) return fail(Failure.ERROR);
        metric = estimate.get();
        tree.setMetric(Whitening.of(metric));
        return isStepInRange() ? beginSearch() : endSearch();
    }

    private boolean isStepInRange() {
        return step > 0 && step <= LONGEST_STEP;
    }

    private boolean beginTransition() {
        if (iterations == settings.warmup()) step = averaging.last(step);
        tree.begin(step, settings.maxDepth(), Streams.key(key, iterations));
        return true;
    }

    private boolean beginSearch() {
        searching = true;
        searchFactor = 0;
        return probe();
    }

    private boolean probe() {
        tree.probe(step, Streams.key(key, -1L - probes++));
        return true;
    }

    private boolean continueSearch() {
        double factor = tree.acceptance() > SEARCHED_ACCEPTANCE ? 2 : 0.5;
        if (searchFactor == 0) searchFactor = factor;
        else if (factor != searchFactor) return endSearch();
        else step *= factor;
        return isStepInRange() ? probe() : fail(Failure.ERROR);
    }

    /** The first search leaves the averaging as it was set up, around the step 1. */
    private boolean endSearch() {
        searching = false;
        if (iterations > 0) averaging = new DualAveraging(settings.adaptDelta(), step);
        return beginTransition();
    }

    private boolean fail(Failure cause) {
        error = Optional.of(cause);
        finish();
        return false;
    }
}
