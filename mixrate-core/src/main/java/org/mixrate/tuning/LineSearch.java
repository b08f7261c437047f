package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Tuning.Setting;

/** Tries settings: a grid of steps for each number of leapfrogs, then Brent's method at each promising local optimum. */
final class LineSearch {
    private static final int[] LEAPFROGS = {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256};
    private static final int PATH_LENGTHS = 14;
    /** A local optimum of the grid within this factor of the best so far may turn out better. */
    private static final double PROMISING = 1.6;

    private static final int MOST_EXTENSIONS = 12;

    /** A number of leapfrogs is clearly worse if it needs this many times the least work, by judgement. */
    private static final double WORSE = 1.1;

    private final LineTrial trial;
    private final Workers workers;
    private final Progress progress;
    private final List<Setting> tried = new ArrayList<>();
    private final double narrowest;
    private final double widest;

    LineSearch(LineTrial trial, Workers workers, Progress progress) {
        this.trial = trial;
        this.workers = workers;
        this.progress = progress;
        Survey survey = trial.survey();
        double[] modes = survey.modes();
        double finest = survey.law().spread();
        for (double mode : modes) finest = Math.min(finest, survey.markSpacing(mode));
        narrowest = finest;
        widest = Math.max(survey.law().spread(), modes[modes.length - 1] - modes[0]);
    }

    /** Every setting that was tried, by leapfrogs and then by step. */
    List<Setting> run() {
        SamplerFamily family = trial.family();
        if (family.step().isPresent()) overLeapfrogs(family.step().getAsDouble());
        else if (!family.kind().hasLeapfrogs()) overSteps(1, geometricGrid());
        else if (family.leapfrogs().isPresent())
            overSteps(family.leapfrogs().getAsInt(), pathGrid(family.leapfrogs().getAsInt()));
        else overBoth();
        tried.sort(Comparator.comparingInt(Setting::leapfrogs).thenComparingDouble(Setting::step));
        return tried;
    }

    /** The work that counts in the search: a resonant setting serves one observable by luck, and no other. */
    static double cost(Setting setting) {
        return setting.resonant() ? Double.POSITIVE_INFINITY : setting.work().orElse(Double.POSITIVE_INFINITY);
    }

    static Optional<Setting> cheapest(List<Setting> settings) {
        return settings.stream()
                .filter(s -> Double.isFinite(cost(s)))
                .min(Comparator.comparingDouble(LineSearch::cost));
    }

    static double leastCost(List<Setting> settings) {
        return cheapest(settings).map(LineSearch::cost).orElse(Double.POSITIVE_INFINITY);
    }

    private void overLeapfrogs(double step) {
        int most = (int) Math.max(4, Math.min(LEAPFROGS[LEAPFROGS.length - 1], 5 * widest / step));
        for (int n = 1; n <= most; n += 1 + n / 64 * 4) attempt(new double[] {step}, n);
        int best = cheapest(tried).map(Setting::leapfrogs).orElse(0);
        for (int n = best - best / 64 * 4; n <= best + best / 64 * 4; n++) {
            if (n != best) attempt(new double[] {step}, n);
        }
    }

    /** Longer paths are tried until several in a row are clearly worse, and they could already span the target. */
    private void overBoth() {
        overSteps(1, geometricGrid());
        int worse = 0;
        for (int i = 1; i < LEAPFROGS.length && worse < 3; i++) {
            double before = leastCost(tried);
            double found = overSteps(LEAPFROGS[i], pathGrid(LEAPFROGS[i]));
            worse = found > WORSE * before || Double.isInfinite(found) ? worse + 1 : 0;
        }
    }

    private double[] geometricGrid() {
        DoubleList steps = new DoubleList();
        for (double step = narrowest / 3;
                step < Math.min(5 * widest, trial.longestStep());
                step *= widest > 30 * narrowest ? 2 : 1.6) steps.add(step);
        return steps.toArray();
    }

    /** Evenly spaced, up to the step at which a single leapfrog is mostly refused or the path is a whole orbit. */
    private double[] pathGrid(int leapfrogs) {
        double stable = AcceptanceRule.stepFor(0.5, trial, 1).orElse(widest);
        double longest = Math.min(stable, 5 * widest / leapfrogs);
        return Vectors.of(PATH_LENGTHS, i -> longest * (i + 1) / PATH_LENGTHS);
    }

    /** Returns the least cost found with this many leapfrogs. */
    private double overSteps(int leapfrogs, double[] grid) {
        int first = tried.size();
        List<Setting> row = attempt(grid, leapfrogs);
        for (int extension = 0; extension < MOST_EXTENSIONS; extension++) {
            Optional<Setting> best = cheapest(row);
            boolean low = best.isEmpty() ? extension < 4 : best.get().equals(row.get(0));
            if (!low && (best.isEmpty() || leapfrogs > 1 || !best.get().equals(row.get(row.size() - 1)))) break;
            double step = low ? row.get(0).step() / 2 : row.get(row.size() - 1).step() * 2;
            if (step > trial.longestStep()) break;
            row.addAll(low ? 0 : row.size(), attempt(new double[] {step}, leapfrogs));
        }
        for (int i = 1; i + 1 < row.size(); i++) {
            double cost = cost(row.get(i));
            if (cost < cost(row.get(i - 1)) && cost <= cost(row.get(i + 1)) && cost < PROMISING * leastCost(tried)) {
                refine(row.get(i - 1).step(), row.get(i), row.get(i + 1).step());
            }
        }
        return leastCost(tried.subList(first, tried.size()));
    }

    private void refine(double below, Setting middle, double above) {
        new BrentOptimizer(1.5e-3, Double.MIN_NORMAL)
                .optimize(
                        new MaxEval(200),
                        new UnivariateObjectiveFunction(step -> {
                            Setting setting = step == middle.step()
                                    ? middle
                                    : attempt(new double[] {step}, middle.leapfrogs())
                                            .get(0);
                            return Math.min(cost(setting), 100 * cost(middle));
                        }),
                        GoalType.MINIMIZE,
                        new SearchInterval(below, above, middle.step()));
    }

    private List<Setting> attempt(double[] steps, int leapfrogs) {
        progress.report("trying " + trial.family().with(rounded(steps[0]), leapfrogs) + ", after " + tried.size()
                + " settings");
        Setting[] results = new Setting[steps.length];
        workers.forEach(steps.length, i -> results[i] = trial.run(rounded(steps[i]), leapfrogs));
        List<Setting> row = new ArrayList<>(List.of(results));
        tried.addAll(row);
        return row;
    }

    /** To the digits that a user will copy, so that the figures belong to the setting as it is printed. */
    static double rounded(double step) {
        return Double.parseDouble(Numbers.text(step, 4));
    }
}
