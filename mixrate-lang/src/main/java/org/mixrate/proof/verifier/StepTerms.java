package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.proof.statement.ChainText;

/** One step of a chain as terms, in the coordinate u = (x − centre) / scale (section 2). */
public final class StepTerms {
    private static final int MOST_LEAPFROGS = 200;

    final Algebra algebra = new Algebra();
    final Range scale;

    /** T, D = T − u, R, K and ℓ′(u). The last three are 0 if there is no Metropolis test. */
    final Term landing;

    final Term shift;
    final Term logRatio;
    final Term kinetic;
    final Term gradient;

    final boolean adjusted;
    final boolean randomWalk;

    public StepTerms(ChainText chain, BigDecimal centre, BigDecimal unit) {
        scale = Range.of(unit);
        Refusals.wellFormed(scale.lo() > 0, "its scale is not positive");
        Term u = algebra.state;
        Term origin = algebra.constant(Range.of(centre));
        Term x = algebra.plus(origin, algebra.times(scale, u));
        Term zero = algebra.constant(0);
        if (chain.kind() == ChainText.Kind.UPDATE) {
            Term next = new FormulaReader(algebra, chain.formula(), Map.of("x", x)).update();
            landing = algebra.times(scale.reciprocal(), algebra.minus(next, origin));
            logRatio = zero;
            kinetic = zero;
            gradient = zero;
            adjusted = false;
            randomWalk = false;
        } else {
            Term density = chain.kind() == ChainText.Kind.TARGET
                    ? new FormulaReader(algebra, chain.formula(), Map.of()).distribution(x)
                    : new FormulaReader(algebra, chain.formula(), Map.of("x", x)).formula();
            Settings sampler = settings(chain.sampler());
            Range step = sampler.step.over(scale);
            Range half = step.times(0.5);
            Term slope = byState(density);
            randomWalk = sampler.name.equals("rwm");
            adjusted = !sampler.name.equals("ula");

            // The momentum is ξ + kick. A random walk is one leapfrog step that feels no force.
            Term position = u;
            Term kick = zero;
            Term force = randomWalk ? zero : slope;
            for (int leap = 0; leap < sampler.leapfrogs; leap++) {
                kick = algebra.plus(kick, algebra.times(half, force));
                position = algebra.plus(position, algebra.times(step, algebra.plus(algebra.noise, kick)));
                force = randomWalk ? zero : algebra.at(slope, position);
                kick = algebra.plus(kick, algebra.times(half, force));
            }
            landing = position;
            Term meanMomentum = algebra.plus(algebra.noise, algebra.times(Range.of(0.5), kick));
            kinetic = adjusted ? algebra.times(kick, meanMomentum) : zero;
            logRatio = adjusted ? algebra.minus(algebra.minus(algebra.at(density, landing), density), kinetic) : zero;
            gradient = adjusted ? slope : zero;
        }
        shift = algebra.minus(landing, u);
    }

    Term byState(Term term) {
        return algebra.derivative(term, algebra.state);
    }

    Term byNoise(Term term) {
        return algebra.derivative(term, algebra.noise);
    }

    private record Settings(String name, Range step, int leapfrogs) {}

    private Settings settings(String text) {
        FormulaReader reader = new FormulaReader(algebra, text, Map.of());
        if (!(reader.tree() instanceof Expr.Call call)
                || !List.of("rwm", "ula", "mala", "hmc").contains(call.name()))
            throw Refusals.notCovered("samplers other than rwm, ula, mala and hmc");
        List<String> names = call.name().equals("hmc") ? List.of("step", "leapfrogs") : List.of("step");
        String fault = "its sampler needs just the settings " + String.join(" and ", names);
        Refusals.wellFormed(call.arguments().size() == names.size(), fault);
        Map<String, Range> given = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            Expr argument = call.arguments().get(i);
            if (argument instanceof Expr.Setting setting) given.put(setting.name(), reader.term(setting.value()).whole);
            else given.put(names.get(i), reader.term(argument).whole);
        }
        Refusals.wellFormed(given.keySet().containsAll(names), fault);
        Range step = given.getOrDefault("step", Range.ZERO);
        Range leapfrogs = given.getOrDefault("leapfrogs", Range.ONE);
        Algebra.require(step.lo() > 0, "the step is positive");
        Refusals.limit(leapfrogs.hi(), MOST_LEAPFROGS, "leapfrogs");
        if (!leapfrogs.isPoint() || leapfrogs.lo() < 1 || leapfrogs.lo() != Math.rint(leapfrogs.lo()))
            throw Refusals.notCovered("leapfrogs that are not written as a whole number");
        return new Settings(call.name(), step, (int) leapfrogs.lo());
    }
}
