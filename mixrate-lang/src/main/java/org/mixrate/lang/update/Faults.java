package org.mixrate.lang.update;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.lower.Effect;
import org.mixrate.lang.lower.Requirement;
import org.mixrate.lang.lower.UpdateGraph;
import org.mixrate.lang.run.DomainAnalysis;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement.Span;
import org.mixrate.math.Numbers;

/** Traces a failed step to its statement. Not thread-safe. */
final class Faults {
    /** A state this many ulps past an end of the support got there by rounding. */
    private static final int SLACK = 4;

    private final Source source;
    private final String state;
    /** Where the user states the support. */
    private final String bounds;

    private final UpdateGraph transition;
    private final Support support;
    private final DomainAnalysis analysis;
    private final double[] inputs;

    Faults(Source source, String state, UpdateGraph transition, Support support) {
        this.source = source;
        this.state = state;
        bounds = source.file().isEmpty() ? "--support" : "its bounds";
        this.transition = transition;
        this.support = support;
        List<Node> roots = new ArrayList<>(List.of(transition.landing()));
        for (UpdateGraph.Slot slot : transition.slots()) {
            roots.add(slot.logMass());
            for (Requirement requirement : slot.requirements())
                roots.addAll(List.of(requirement.holds(), requirement.value()));
        }
        for (Effect effect : transition.effects()) roots.addAll(List.of(effect.guard(), effect.value()));
        analysis = new DomainAnalysis(roots);
        inputs = new double[transition.slots().size() + 1];
    }

    /** The state if it is in the closed support, to within rounding, and otherwise NaN. */
    static double within(Support support, double value) {
        if (value >= support.lower() && value <= support.upper()) return value;
        double end = value < support.lower() ? support.lower() : support.upper();
        return Double.isFinite(end) && Math.abs(value - end) <= SLACK * Math.ulp(end) ? end : Double.NaN;
    }

    Optional<String> at(double x, double[] draws) {
        inputs[0] = x;
        for (int d = 1; d < inputs.length; d++) inputs[d] = d <= draws.length ? draws[d - 1] : 0;
        analysis.run(inputs);
        for (UpdateGraph.Slot slot : transition.slots()) {
            for (Requirement requirement : slot.requirements()) {
                if (analysis.value(requirement.holds()) != 1) return impossible(requirement);
            }
            double logMass = analysis.value(slot.logMass());
            if (logMass == Double.NEGATIVE_INFINITY) return Optional.empty();
            if (Double.isNaN(logMass)) return undefined(slot.logMass());
        }
        double landing = analysis.value(transition.landing());
        if (Double.isNaN(landing) || analysis.origin(transition.landing()) != null)
            return undefined(transition.landing());
        boolean overflow = Double.isInfinite(landing) && (landing == support.lower() || landing == support.upper());
        return overflow || !Double.isNaN(within(support, landing)) ? Optional.empty() : outside(landing);
    }

    private Optional<String> impossible(Requirement requirement) {
        double value = analysis.value(requirement.value());
        if (Double.isNaN(analysis.value(requirement.holds())) && !Double.isNaN(value))
            return undefined(requirement.holds());
        if (analysis.isLost(requirement.value()) || analysis.isRoundedTie(requirement.holds())) return Optional.empty();
        return message(
                requirement.statement(),
                requirement.at(),
                "gives a draw an impossible parameter: " + requirement.complaint() + Numbers.text(value),
                requirement.advice() + unreachable());
    }

    /** Blames the first statement whose value went wrong at the same operation, or else the last to assign x. */
    private Optional<String> undefined(Node result) {
        Node origin = analysis.origin(result);
        if (origin == null) return Optional.empty();
        Span statement = lastAssignment();
        Node blamed = result;
        for (Effect effect : transition.effects()) {
            if (analysis.value(effect.guard()) == 1 && origin.equals(analysis.origin(effect.value()))) {
                statement = effect.statement();
                blamed = effect.value();
                break;
            }
        }
        String what = Double.isNaN(analysis.value(blamed)) ? "not a number (NaN)" : "infinite";
        return message(
                statement,
                statement.at(),
                "computes a value that is " + what,
                "Look for a division by 0, or an argument outside its function's domain, as in log(-1). An if can guard it."
                        + unreachable());
    }

    private Optional<String> outside(double landing) {
        Span statement = lastAssignment();
        return message(
                statement,
                statement.at(),
                "moves " + state + " to " + Numbers.text(landing) + ", outside the support " + support,
                "Widen " + bounds + ", or change the update so that " + state + " stays inside it.");
    }

    private String unreachable() {
        return " If the chain cannot be at this " + state + ", say where it lives with " + bounds + ".";
    }

    private Span lastAssignment() {
        Span first = null;
        Span last = null;
        for (Effect effect : transition.effects()) {
            if (!effect.assignsState()) continue;
            if (first == null) first = effect.statement();
            if (analysis.value(effect.guard()) == 1) last = effect.statement();
        }
        return last != null ? last : Objects.requireNonNull(first);
    }

    private Optional<String> message(Span statement, int at, String deed, String advice) {
        String cause =
                "at " + state + " = " + Numbers.text(inputs[0]) + ", '" + source.excerpt(statement) + "' " + deed;
        return Optional.of(source.describe(at, cause, advice));
    }
}
