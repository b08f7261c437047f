package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Headline;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Verdict;
import org.mixrate.result.finite.FiniteRate;

/** Describes a {@link FiniteRate}. */
final class RateDescription {
    /** Rounding in the 12th digit should not turn 0.75 into 0.7501 or 0.7499. */
    private static final double ROUNDING = 2e-12;

    private final Subject subject;
    private final List<String> states;
    private final FiniteRate rate;
    private final Value.Figure upper;
    private final Value.Figure lower;

    RateDescription(Subject subject, List<String> states, FiniteRate rate) {
        this.subject = subject;
        this.states = states;
        this.rate = rate;
        upper = Value.figure(rate.rate(), value -> Digits.upperBound(cleaned(value)));
        lower = Value.figure(rate.rateLower(), value -> Digits.lowerBound(cleaned(value)));
    }

    private static double cleaned(double value) {
        double round = Math.rint(value * 1e6) / 1e6;
        return round < 1 && Math.abs(value - round) <= ROUNDING ? round : value;
    }

    Report report() {
        Fields row = subject.fields().add("verdict", Value.name(rate.verdict())).add("reason", rate.reason());
        for (Headline line : lines()) row.add(line.key(), line.figure());
        row.add("supWPointwise", Value.MISSING);
        Fields fields = new Fields()
                .addAll(row)
                .add("interval", Value.MISSING)
                .add(
                        "certificate",
                        rate.certificate().isPresent()
                                ? fields(rate.certificate().get())
                                : Value.MISSING);
        return new Report(rate, fields, Table.rowOf(row), this::story);
    }

    private List<Headline> lines() {
        OptionalDouble kappa = rate.curvature().infimum();
        String where = Excerpt.least(rate.curvature().pairs(), 1, Figures::kappa).stream()
                .map(pair -> ", between " + Names.quote(pair.x()) + " and " + Names.quote(pair.y()))
                .collect(Collectors.joining());
        return List.of(
                new Headline("rate", "rate ρ", upper, rate.rate().isPresent() ? "an upper bound, rounded up" : ""),
                new Headline(
                        "rateLower",
                        "lower bound",
                        lower,
                        rate.rateLower().isPresent() ? "the second eigenvalue; no valid rate is smaller" : ""),
                new Headline("supW", "ω", Figures.exact(1 - kappa.orElse(Double.NaN)), "the largest W(x), 1 − κ"),
                new Headline(
                        "curvature", "curvature κ", Figures.exact(kappa), "the least coarse Ricci curvature" + where));
    }

    private Fields fields(FiniteRate.Contraction certificate) {
        return new Fields()
                .add("metric", Value.name(certificate.metric()))
                .add("pairs", new Value.Count(certificate.pairs()))
                .add("constants", constants(everyState(), certificate));
    }

    private List<Integer> everyState() {
        return IntStream.range(0, states.size()).boxed().toList();
    }

    private Table<Integer> constants(List<Integer> rows, FiniteRate.Contraction certificate) {
        return new Table<>(rows)
                .column("x", x -> new Value.Name(states.get(x)))
                .column(
                        "constant",
                        "C(x)",
                        x -> new Value.Figure(certificate.constants().get(x), Digits::constant));
    }

    private List<Block> story() {
        List<Block> blocks = new ArrayList<>(List.of(Headline.table(lines())));
        rate.certificate().ifPresent(certificate -> {
            blocks.add(new Block.Paragraph(check(certificate)));
            List<Integer> shown = Excerpt.least(
                    everyState(),
                    Excerpt.FEW_ROWS,
                    x -> -certificate.constants().get(x));
            blocks.add(constants(shown, certificate));
            if (shown.size() < states.size())
                blocks.add(new Block.Paragraph("These are the largest constants; --json gives them all."));
        });
        return Figures.story(answer(), blocks, subject, rate);
    }

    private String answer() {
        return rate.verdict() == Verdict.GEOMETRIC
                ? Verdicts.bound(subject, upper, "")
                : Verdicts.withheld("chain", rate.verdict(), rate.reason());
    }

    private String check(FiniteRate.Contraction certificate) {
        if (certificate.metric() == FiniteRate.MetricKind.GIVEN)
            return "The curvature is positive, and the rate is 1 − κ.";
        return (rate.curvature().infimum().orElse(0) > 0
                        ? "The rate is better than 1 − κ: "
                        : "The curvature gives no rate, but ")
                + rate.reason() + ". That was checked by exact transport on " + Names.count(certificate.pairs(), "pair")
                + " of states, from which it follows for all. C(x) turns it into a bound in the chain's own metric.";
    }
}
