package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.coupling.ChainSource;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.math.Numbers;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Interval;
import org.mixrate.result.Sample;
import org.mixrate.result.SweepTuning;
import org.mixrate.result.SweepTuning.Value;

/**
 * The best value of one constant of a written update. As in {@link SpaceTuning}, the leaders of a rough search are
 * measured again to choose among them, and the choice and the given value are then measured on other random numbers.
 * Each value has a pilot run of its own, since the constant may change the stationary law.
 */
public final class ConstantTuning {
    /** The search takes at most so many steps each way, and stops where the work is this many times the least. */
    private static final int MOST_STEPS = 12;

    private static final double WORSE = 1.5;

    /** The parts into which a given range is cut, and how often the gaps beside the leader are then halved. */
    private static final int PARTS = 8;

    private static final int HALVINGS = 2;
    private static final int FINALISTS = 3;

    private final SweepFamily family;
    private final Objective objective;
    private final Budget budget;
    private final SweptKernel written;
    private final NavigableMap<Double, Value> tried = new TreeMap<>();
    private final List<Reason> notes = new ArrayList<>();
    private @Nullable Reason obstacle;

    /** The random numbers of the last measurement. The search has 0, and its leaders 1. */
    private int noise = 1;

    private ConstantTuning(SweepFamily family, Objective objective, Budget budget) {
        this.family = family;
        this.objective = objective;
        this.budget = budget;
        written = new SweptKernel(family.at(family.given()));
    }

    /** Without a range, the values keep the sign of the given one. */
    public static SweepTuning of(SweepFamily family, Optional<Interval> range, Objective objective, Budget budget) {
        if (range.isEmpty() && (family.given() == 0 || !Double.isFinite(family.given()))) {
            throw new InputException(family.constant() + " is " + Numbers.text(family.given())
                    + ", which gives the search no scale; give it another value, or a range to search");
        }
        ConstantTuning tuning = new ConstantTuning(family, objective, budget.on(Budget.Part.TUNING));
        try {
            tuning.search(range);
            return tuning.conclude();
        } catch (Budget.Stopped stopped) {
            return tuning.describe(Optional.empty(), CommonReason.INTERRUPTED.of(), true);
        }
    }

    private void search(Optional<Interval> range) {
        if (range.isPresent()) {
            for (int i = 0; i <= PARTS; i++)
                attempt(between(range.get().lower(), range.get().upper(), (double) i / PARTS), range);
        } else {
            attempt(family.given(), range);
            // Both ways in turn, since a value without a figure does not say which way is better.
            int[] worse = new int[2];
            int power = 0;
            for (int i = 0; i < MOST_STEPS; i++) {
                // A value without a figure is dear to try, so the steps are longer until one has a figure.
                power += ranked().isEmpty() ? 3 : 1;
                for (int side = 0; side < 2; side++) {
                    if (worse[side] >= 2) continue;
                    double cost = attempt(Math.scalb(family.given(), side == 0 ? power : -power), range);
                    double least = ranked().stream()
                            .findFirst()
                            .map(ConstantTuning::cost)
                            .orElse(cost);
                    worse[side] = cost > WORSE * least ? worse[side] + 1 : 0;
                }
            }
        }
        for (int i = 0; i < HALVINGS && !ranked().isEmpty(); i++) {
            double leader = ranked().get(0).value();
            Double below = tried.lowerKey(leader);
            Double above = tried.higherKey(leader);
            if (below != null) attempt(between(below, leader, 0.5), range);
            if (above != null) attempt(between(leader, above, 0.5), range);
        }
        if (isSpent()) notes.add(TuningReason.SEARCH_ENDED_AT_BUDGET.of());
    }

    /** In the log, where the ends have one sign. */
    private static double between(double from, double to, double share) {
        return from * to > 0 ? from * Math.pow(to / from, share) : from + share * (to - from);
    }

    private boolean isSpent() {
        return budget.spent().get() >= budget.evaluations();
    }

    /** The work at a value, rounded as it is printed, on the search's random numbers. */
    private double attempt(double near, Optional<Interval> range) {
        double value = near == family.given() ? near : family.whole() ? Math.rint(near) : SpaceSearch.rounded(near);
        if (range.isPresent() && !family.whole())
            value = Math.max(range.get().lower(), Math.min(range.get().upper(), value));
        if (!tried.containsKey(value) && (tried.isEmpty() || !isSpent())) measure(value, Precision.ROUGH, 0);
        Value found = tried.get(value);
        return found == null ? Double.POSITIVE_INFINITY : cost(found);
    }

    private static double cost(Value value) {
        return value.work().orElse(Double.POSITIVE_INFINITY);
    }

    private List<Value> ranked() {
        return tried.values().stream()
                .filter(value -> value.work().isPresent())
                .sorted(Comparator.comparingDouble(ConstantTuning::cost))
                .toList();
    }

    private SweepTuning conclude() {
        List<Value> finalists = new ArrayList<>();
        for (Value leader : ranked()) {
            if (finalists.size() == FINALISTS) break;
            Value closer = measure(leader.value(), Precision.CLOSE, 1);
            if (closer.work().isPresent()) finalists.add(closer);
        }
        finalists.sort(Comparator.comparingDouble(ConstantTuning::cost));
        Optional<Value> best = Optional.empty();
        for (int i = 0; i < finalists.size() && best.isEmpty(); i++) {
            best = Optional.of(measure(finalists.get(i).value(), Precision.FULL, ++noise))
                    .filter(value -> value.work().isPresent());
        }
        if (best.isEmpty())
            return describe(best, obstacle == null ? TuningReason.SETTING_RATE_NEAR_ONE.of() : obstacle, false);
        double chosen = best.get().value();
        if (chosen == tried.firstKey() || chosen == tried.lastKey()) notes.add(TuningReason.VALUE_AT_END_OF_RANGE.of());
        if (chosen != family.given()) {
            Value given = measure(family.given(), Precision.FULL, ++noise);
            if (given.beats(best.get())) best = Optional.of(given);
        }
        Optional<Reason> changed = lawChange(best.get().value());
        if (changed.isPresent()) return describe(Optional.empty(), changed.get(), false);
        return describe(best, TuningReason.NO_SETTING_BETTER.of(tried.size()), false);
    }

    /** Sets the law at the best value against those at the outermost values with a figure, where a change is plainest. */
    private Optional<Reason> lawChange(double best) {
        List<Double> judged = ranked().stream().map(Value::value).sorted().toList();
        List<Double> others = Stream.of(judged.get(0), judged.get(judged.size() - 1))
                .filter(value -> value != best)
                .toList();
        Optional<Sample> ours = draws(best);
        boolean checked = false;
        for (double other : others) {
            Optional<Sample> theirs = draws(other);
            if (ours.isEmpty() || theirs.isEmpty()) continue;
            checked = true;
            Optional<Reason> difference =
                    LawCheck.difference(ours.get(), theirs.get(), () -> draws(best), () -> draws(other));
            if (difference.isPresent()) {
                return Optional.of(TuningReason.CONSTANT_CHANGES_LAW.of(
                        family.constant(), Numbers.text(best), Numbers.text(other), difference.get()));
            }
        }
        notes.add((checked ? TuningReason.CONSTANT_LAW_SEEMS_KEPT : TuningReason.CONSTANT_LAW_UNCHECKED)
                .of(family.constant()));
        return Optional.empty();
    }

    private Optional<Sample> draws(double value) {
        Budget own = budget.branch(++noise).within("checking the law at " + name(value));
        SpaceChain chain = chain(family.at(value), own);
        return LawCheck.draw(chain, chain.kernel().dimension(), own);
    }

    private SpaceChain chain(Sweep sweep, Budget own) {
        return new ChainSource.Swept(sweep)
                .chain(objective instanceof Objective.Burnin goal ? goal.start() : Start.DEFAULT, own);
    }

    private String name(double value) {
        return family.constant() + " = " + Numbers.text(value);
    }

    /** A refusal of the update as it is written is the user's to see. At another value it only rules that value out. */
    private Value measure(double value, Precision precision, int stream) {
        Budget own = budget.branch(stream)
                .withBudget(budget.evaluations() / (precision == Precision.ROUGH ? 16 : 4))
                .within("trying " + name(value));
        OptionalDouble none = OptionalDouble.empty();
        Value found = new Value(value, none, none, none);
        try {
            // A pilot run takes only a small share of its budget, and one that is cut short rules a value out.
            SpaceChain chain = chain(family.at(value), own.withBudget(4 * own.evaluations()));
            SpaceFigure figure = SpaceFigure.of(chain, objective, List.of(), precision, own);
            // A real constant changes the count of operations only by what folds away at 0 or 1.
            double cost = family.whole() ? (double) chain.kernel().cost() / (double) written.cost() : 1;
            found = new Value(
                    value,
                    SpaceFigure.known(figure.value()),
                    SpaceFigure.known(figure.steps() * cost),
                    SpaceFigure.known(figure.error() * cost));
            if (obstacle == null && figure.obstacle().isPresent())
                obstacle = TuningReason.NO_SETTING_JUDGED.of(
                        name(value), figure.obstacle().get());
        } catch (InputException refusal) {
            if (value == family.given()) throw refusal;
            if (obstacle == null)
                obstacle = TuningReason.NO_SETTING_JUDGED.of(name(value), String.valueOf(refusal.getMessage()));
        }
        budget.checkpoint();
        tried.put(value, found);
        return found;
    }

    private SweepTuning describe(Optional<Value> best, Reason cause, boolean partial) {
        Optional<Value> given = Optional.ofNullable(tried.get(family.given()));
        return new SweepTuning(objective, best, cause, given, List.copyOf(tried.values()), partial, notes);
    }
}
