package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Certificate;
import org.mixrate.result.Estimate;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Describes a {@link Rate}. Every sentence follows from the figures. */
final class RateDescription {
    private final Chain.Sampled chain;
    private final Rate rate;
    private final Ruler ruler;
    private final Value.Figure upper;
    private final Value.Figure lower;

    RateDescription(Chain.Sampled chain, Rate rate) {
        this.chain = chain;
        this.rate = rate;
        this.ruler = rate.certificate().isPresent()
                ? Ruler.over(rate.certificate().get().quantiles(), Certificate.Row::x, 4)
                : Ruler.unmarked(4);
        this.upper = Value.figure(rate.rate(), Digits::upperBound);
        this.lower = Value.figure(rate.rateLower(), Digits::lowerBound);
    }

    Report report() {
        Fields fields = ChainFlags.asRead(chain)
                .add("verdict", Value.name(rate.verdict()))
                .add("reason", rate.reason());
        for (Line line : lines()) fields.add(line.key(), line.figure());
        Table<?> row = Table.rowOf(fields);
        fields.add("supWDetail", Suprema.detail(rate.supW()))
                .add("supWPointwiseDetail", Suprema.detail(rate.supWPointwise()))
                .add(
                        "certificate",
                        rate.certificate().isPresent()
                                ? fields(rate.certificate().get())
                                : Value.MISSING);
        return new Report(rate, fields, row, this::story);
    }

    private List<Line> lines() {
        return List.of(
                new Line("rate", "rate ρ", upper, rate.rate().isPresent() ? "an upper bound, rounded up" : ""),
                new Line(
                        "rateLower",
                        "lower bound",
                        lower,
                        rate.rateLower().isPresent() ? "no valid rate is smaller" : ""),
                new Line(
                        "supW",
                        "ω",
                        Suprema.value(rate.supW()),
                        "the thesis's sup W(x), " + Suprema.whereabouts(rate.supW(), ruler)),
                new Line(
                        "supWPointwise",
                        "ω, pointwise",
                        Suprema.value(rate.supWPointwise()),
                        "without the rejection atom, " + Suprema.whereabouts(rate.supWPointwise(), ruler)),
                new Line(
                        "curvature",
                        "curvature κ",
                        Suprema.curvature(rate.supW(), rate.curvature()),
                        "coarse Ricci curvature, 1 − ω"));
    }

    private Fields fields(Certificate certificate) {
        return new Fields()
                .add("points", new Value.Count(certificate.points()))
                .add("from", Value.exact(certificate.from()))
                .add("to", Value.exact(certificate.to()))
                .add("error", Value.exact(certificate.error()))
                .add("quantiles", weights(certificate));
    }

    private Table<Certificate.Row> weights(Certificate certificate) {
        return new Table<>(certificate.quantiles())
                .column("probability", "quantile", row -> Value.exact(row.probability()))
                .column("x", row -> ruler.figure(row.x()))
                .column("weight", "g(x)", row -> new Value.Figure(row.weight(), Digits::brief))
                .column("constant", "C(x)", row -> new Value.Figure(row.constant(), Digits::constant));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Paragraph(answer()));
        story.add(new Table<>(lines())
                .column("figure", line -> new Value.Words(line.label()))
                .column("value", Line::figure)
                .column("meaning", line -> new Value.Words(line.meaning())));
        story.add(new Paragraph(omega() + " " + pointwise()));
        if (rate.certificate().isPresent()) {
            story.add(new Paragraph(check(rate.certificate().get())));
            story.add(weights(rate.certificate().get()));
        }
        story.add(ChainFlags.sentence(chain));
        return story;
    }

    private String answer() {
        String law = chain.sampler().adjusted() ? "the target" : "its stationary law (which is not the target)";
        return switch (rate.verdict()) {
            case GEOMETRIC ->
                "The chain converges at rate " + upper.text() + ": after n steps from x, its Wasserstein distance to "
                        + law + " is at most C(x)·" + upper.text() + "^n.";
            case NOT_GEOMETRIC -> "The chain has no geometric rate, because " + rate.reason() + ".";
            case UNDECIDED -> "It is undecided whether the chain has a geometric rate, because " + rate.reason() + ".";
        };
    }

    private String omega() {
        // Whatever withheld the rate also casts doubt on ω.
        if (rate.verdict() != Verdict.GEOMETRIC && Suprema.contracts(rate.supW())) {
            return "ω came out below 1, but for the reason above it cannot be taken as a rate.";
        }
        return Suprema.meaning(rate.supW());
    }

    private String pointwise() {
        if (!chain.sampler().adjusted())
            return "This sampler has no Metropolis test, so pointwise ω leaves none of its moves out.";
        Optional<Estimate> pointwise = rate.supWPointwise().estimate();
        boolean tooGood = pointwise.isPresent() && Suprema.upperEnd(pointwise.get()) < lower.value();
        return "Read point by point, the thesis's formula leaves out the chance of staying put and is no bound on the rate"
                + (tooGood ? ": here it promises faster convergence than the chain has." : ".");
    }

    private String check(Certificate certificate) {
        return "Checked numerically: with the weight g below, one step contracts by ρ or better at each of "
                + certificate.points() + " points from " + ruler.text(certificate.from()) + " to "
                + ruler.text(certificate.to())
                + ", none of which was used to find g. The rate includes the quadrature error, "
                + Digits.error(certificate.error()) + ".";
    }

    /** One headline figure, under its JSON key and as a row of the table. */
    private record Line(String key, String label, Value.Figure figure, String meaning) {}
}
