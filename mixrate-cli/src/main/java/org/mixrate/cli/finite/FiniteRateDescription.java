package org.mixrate.cli.finite;

import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.Headline;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteRate;

/** Adds to a rate's description the least curvature, and the metric in which the rate was checked. */
final class FiniteRateDescription extends RateDescription<FiniteRate> {
    /** Rounding in the 12th digit should not turn 0.75 into 0.7501 or 0.7499. */
    private static final double ROUNDING = 2e-12;

    private final List<String> states;
    private final String leastPair;

    FiniteRateDescription(Subject subject, List<String> states, FiniteRate rate) {
        super(subject, rate);
        this.states = states;
        List<FiniteCurvature.Pair> least = Excerpt.least(rate.curvature().pairs(), 1, ExactFigures::kappa);
        leastPair = least.isEmpty() ? "" : ", " + FiniteCurvatureDescription.between(least.get(0));
    }

    @Override
    protected double cleaned(double rate) {
        double round = Math.rint(rate * 1e6) / 1e6;
        return round < 1 && Math.abs(rate - round) <= ROUNDING ? round : rate;
    }

    @Override
    protected List<Headline> lines() {
        OptionalDouble kappa = result.curvature().infimum();
        String least = "the least coarse Ricci curvature" + leastPair;
        return List.of(
                upperLine(),
                lowerLine("the second eigenvalue; no valid rate is smaller"),
                new Headline("supW", "ω", ExactFigures.exact(1 - kappa.orElse(Double.NaN)), "the largest W(x), 1 − κ"),
                new Headline("curvature", "curvature κ", ExactFigures.exact(kappa), least));
    }

    @Override
    protected Fields details() {
        if (result.certificate().isEmpty()) return new Fields().pad("certificate");
        FiniteRate.Contraction certificate = result.certificate().get();
        Fields fields = new Fields()
                .add("metric", Value.name(certificate.metric()))
                .add("pairs", certificate.pairs())
                .add("steps", certificate.steps())
                .add("constants", constants(Table.indices(states.size()), certificate.constants()));
        return new Fields().add("certificate", fields);
    }

    private Table<Integer> constants(List<Integer> rows, List<Double> constants) {
        return new Table<>(rows)
                .names("x", x -> states.get(x))
                .column("constant", "C(x)", x -> new Value.Figure(constants.get(x), Digits::constant));
    }

    @Override
    protected void explain(Story story) {
        story.summarise(Headline.table(lines()));
        if (result.certificate().isEmpty()) return;
        List<Double> constants = result.certificate().get().constants();
        List<Integer> shown = Excerpt.least(Table.indices(states.size()), Excerpt.FEW_ROWS, x -> -constants.get(x));
        story.explain(check(result.certificate().get())).add(constants(shown, constants));
        if (shown.size() < states.size()) story.add("These are the largest constants; --json gives them all.");
    }

    private String check(FiniteRate.Contraction certificate) {
        if (certificate.metric() == FiniteRate.MetricKind.GIVEN)
            return "The curvature is positive, and the rate is 1 − κ.";
        if (certificate.metric() == FiniteRate.MetricKind.SPECTRAL)
            return "In the long run the rate is the second eigenvalue. That was bounded from above over "
                    + Digits.steps((double) certificate.steps())
                    + " from random vectors, with a risk of 1e-12. C(x) turns it into a"
                    + " bound in the chain's own metric.";
        return (result.curvature().infimum().orElse(0) > 0
                        ? "The rate is better than 1 − κ: "
                        : "The curvature gives no rate, but ")
                + result.reason() + ". That was checked by exact transport on "
                + Names.count(certificate.pairs(), "pair")
                + " of states, from which it follows for all. C(x) turns it into a bound in the chain's own metric.";
    }
}
