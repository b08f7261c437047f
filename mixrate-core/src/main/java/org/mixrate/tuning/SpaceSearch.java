package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.math.Numbers;
import org.mixrate.reason.Reason;
import org.mixrate.result.Tuning.Setting;

/**
 * Tries settings roughly: for each number of leapfrogs, a geometric grid of steps around the one that the acceptance rule picks,
 * followed in each direction for as long as the work is near the least.
 */
final class SpaceSearch {
    private static final int[] LEAPFROGS = {
        1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024
    };
    private static final double RATIO = 1.15;

    /** A grid ends at the second setting in a row that needs this many times the least work on it. */
    private static final double WORSE = 1.2;

    private static final int MOST_STEPS = 24;

    /** A trial may spend this many times the least work found; a rough figure needs a few thousand times its own. */
    private static final double TRIAL_BUDGET = 40_000;

    /** A number of leapfrogs is worse if it needs this many times the least work. These margins are by judgement. */
    private static final double WORSE_PATH = 1.05;

    /** A step without a figure is too long below this acceptance, and may be too short above the next. */
    private static final double REFUSED = 0.01;

    private static final double NEARLY_ALL = 0.99;

    /** The step for a given acceptance is sought between this and the next. */
    private static final double SHORTEST = 1e-12;

    private static final double LONGEST = 1e12;

    final List<Setting> tried = new ArrayList<>();

    /** Why the first setting without a figure has none. */
    Optional<Reason> obstacle = Optional.empty();

    private final SpaceTrial trial;
    private final long spentBefore;

    /** Whether the last setting accepted nearly every move, and was still too slow to get a figure. */
    private boolean tooShort;

    SpaceSearch(SpaceTrial trial) {
        this.trial = trial;
        spentBefore = trial.budget().spent().get();
    }

    /** The share of the budget that has been spent since the search began. */
    double spent() {
        return (double) (trial.budget().spent().get() - spentBefore)
                / (double) trial.budget().evaluations();
    }

    void run() {
        SamplerFamily family = trial.family();
        if (!family.kind().hasLeapfrogs() || family.leapfrogs().isPresent()) {
            int leapfrogs = family.leapfrogs().orElse(1);
            double best = overSteps(leapfrogs, Double.NaN);
            // The rule's step may make a path of several turns, with resonances between it and the shortest good one.
            double quarterTurn = Math.PI / 2 * trial.widest() / leapfrogs;
            if (leapfrogs > 1 && !(quarterTurn > best / WORSE)) overSteps(leapfrogs, quarterTurn);
            return;
        }
        int worse = 0;
        double step = Double.NaN;
        for (int i = 0; i < LEAPFROGS.length && worse < 2 && spent() < 1; i++) {
            double before = LineSearch.leastCost(tried);
            int first = tried.size();
            if (family.step().isPresent()) attempt(family.step().getAsDouble(), LEAPFROGS[i]);
            else step = overSteps(LEAPFROGS[i], step);
            double found = LineSearch.leastCost(tried.subList(first, tried.size()));
            worse = found > WORSE_PATH * before ? worse + 1 : 0;
            // Longer paths can cure slowness, but not a step that is refused.
            if (Double.isInfinite(before)
                    && Double.isInfinite(found)
                    && (i > 9 || tried.get(first).acceptance() < REFUSED)) return;
        }
        if (family.step().isEmpty()) return;
        LineSearch.cheapest(tried).ifPresent(best -> {
            int stride = 1 + best.leapfrogs() / 12;
            for (int side = -2; side <= 2; side++) {
                int leapfrogs = best.leapfrogs() + side * stride;
                boolean fresh = tried.stream().noneMatch(setting -> setting.leapfrogs() == leapfrogs);
                if (fresh && leapfrogs >= 1 && leapfrogs <= Samplers.MOST_LEAPFROGS) attempt(best.step(), leapfrogs);
            }
        });
    }

    /** Starts from {@code near} unless that is NaN, and returns the best step, or NaN. */
    private double overSteps(int leapfrogs, double near) {
        double centre = Double.isNaN(near) ? centre(leapfrogs) : near;
        int first = tried.size();
        attempt(centre, leapfrogs);
        for (int side = -1; side <= 1; side += 2) {
            int worse = 0;
            // Halving may have passed over the best step, so the way up begins at the longest one that has a figure.
            double step = side < 0
                    ? centre
                    : tried.subList(first, tried.size()).stream()
                            .filter(setting -> setting.work().isPresent())
                            .findFirst()
                            .filter(setting -> setting.step() < rounded(centre))
                            .map(Setting::step)
                            .orElse(centre);
            for (int index = 0; index < MOST_STEPS && worse < 2 && spent() < 1; index++) {
                double before = LineSearch.leastCost(tried.subList(first, tried.size()));
                boolean unmeasured = Double.isInfinite(before);
                // With no figure yet, the step is nearly always too long.
                if (unmeasured
                        && (side > 0 || tooShort || index >= (Double.isInfinite(LineSearch.leastCost(tried)) ? 8 : 2)))
                    break;
                step *= Math.pow(unmeasured ? 2 : RATIO, side);
                double cost = LineSearch.cost(attempt(step, leapfrogs));
                worse = cost > WORSE * before ? worse + (cost > 2 * before && leapfrogs == 1 ? 2 : 1) : 0;
            }
        }
        return LineSearch.cheapest(tried.subList(first, tried.size()))
                .map(Setting::step)
                .orElse(Double.NaN);
    }

    /** Where the acceptance is a little above the usual aim. For a sampler without one, where MALA accepts most moves. */
    private double centre(int leapfrogs) {
        SamplerFamily.Kind kind = trial.family().kind();
        OptionalDouble aim = kind.customaryAcceptance(false);
        if (aim.isEmpty()) {
            SpaceTrial adjusted = new SpaceTrial(
                    trial.study(),
                    trial.fallback(),
                    SamplerFamily.of(SamplerFamily.Kind.MALA),
                    trial.objective(),
                    trial.leftOut(),
                    trial.budget());
            return stepFor(0.8, adjusted, 1).orElse(1);
        }
        return stepFor(aim.getAsDouble() + 0.05, trial, leapfrogs).orElse(1);
    }

    /** About the shortest step at which the acceptance falls to the given figure; empty if it never does. */
    static OptionalDouble stepFor(double acceptance, SpaceTrial trial, int leapfrogs) {
        double below = 0.25;
        while (trial.acceptance(below, leapfrogs) < (1 + acceptance) / 2) {
            below /= 4;
            if (below < SHORTEST) return OptionalDouble.empty();
        }
        double ratio = leapfrogs == 1 ? 2 : 1.25;
        while (trial.acceptance(ratio * below, leapfrogs) >= acceptance) {
            below *= ratio;
            if (below > LONGEST) return OptionalDouble.empty();
        }
        while (ratio > 1.01) {
            ratio = Math.sqrt(ratio);
            if (trial.acceptance(ratio * below, leapfrogs) >= acceptance) below *= ratio;
        }
        return OptionalDouble.of(below);
    }

    private Setting attempt(double step, int leapfrogs) {
        double most = (double) trial.budget().evaluations() / 8;
        double scale = 1 + trial.study().density.dimension() / 100.0;
        long allowed = (long) Math.min(
                most, Math.max(most / 1000, TRIAL_BUDGET * scale * Math.max(leapfrogs, LineSearch.leastCost(tried))));
        long before = trial.budget().spent().get();
        SpaceTrial.Outcome outcome =
                trial.run(trial.family().step().orElse(rounded(step)), leapfrogs, Precision.ROUGH, 0, allowed);
        tried.add(outcome.setting());
        tooShort = outcome.setting().work().isEmpty()
                && outcome.setting().acceptance() > NEARLY_ALL
                && trial.budget().spent().get() - before > allowed / 4;
        obstacle = obstacle.or(outcome::obstacle);
        return outcome.setting();
    }

    /** To the digits that a simulation supports, so that the figures belong to the setting as it is printed. */
    static double rounded(double step) {
        return Double.parseDouble(Numbers.text(step, 3));
    }
}
