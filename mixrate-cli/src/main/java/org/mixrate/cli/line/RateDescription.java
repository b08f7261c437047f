package org.mixrate.cli.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.cli.command.Headline;
import org.mixrate.cli.command.Verdicts;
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
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Describes a {@link Rate}. Every sentence follows from the figures. */
final class RateDescription {
    private final Chain chain;
    private final Rate rate;
    private final Ruler ruler;
    private final boolean estimated;
    private final Value.Figure upper;
    private final Value.Figure lower;

    RateDescription(Chain chain, Rate rate) {
        this.chain = chain;
        this.rate = rate;
        this.ruler = rate.certificate().isPresent()
                ? Ruler.over(rate.certificate().get().quantiles(), Certificate.Row::x, 4)
                : Ruler.unmarked(4);
        this.estimated = rate.evidence() == Evidence.ESTIMATED;
        this.upper = Value.figure(rate.rate(), Digits::upperBound);
        this.lower = Value.figure(rate.rateLower(), Digits::lowerBound);
    }

    Report report() {
        Fields row = headline();
        // A row has no other way to tell an estimate from a bound.
        if (rate.interval().isPresent()) {
            row.add("intervalLower", Value.exact(rate.interval().get().lower()))
                    .add("intervalUpper", Value.exact(rate.interval().get().upper()));
        }
        return new Report(rate, fields(), Table.rowOf(row), this::story);
    }

    Fields headline() {
        Fields fields = ChainDescription.fields(chain)
                .add("verdict", Value.name(rate.verdict()))
                .add("reason", rate.reason());
        for (Headline line : lines()) fields.add(line.key(), line.figure());
        return fields;
    }

    Fields fields() {
        return headline()
                .add("interval", Value.ends(rate.interval()))
                .add("supWDetail", Suprema.detail(rate.supW()))
                .add("supWPointwiseDetail", Suprema.detail(rate.supWPointwise()))
                .add(
                        "certificate",
                        rate.certificate().isPresent()
                                ? fields(rate.certificate().get())
                                : Value.MISSING);
    }

    private List<Headline> lines() {
        String standing = estimated ? "an estimate of an upper bound" : "an upper bound, rounded up";
        return List.of(
                new Headline("rate", "rate ρ", upper, rate.rate().isPresent() ? standing : ""),
                new Headline(
                        "rateLower",
                        "lower bound",
                        lower,
                        rate.rateLower().isPresent() ? "no valid rate is smaller" : ""),
                new Headline(
                        "supW",
                        "ω",
                        Suprema.value(rate.supW()),
                        "the thesis's sup W(x), " + Suprema.whereabouts(chain, rate.supW(), ruler)),
                new Headline(
                        "supWPointwise",
                        "ω, pointwise",
                        Suprema.value(rate.supWPointwise()),
                        "without the rejection atom, " + Suprema.whereabouts(chain, rate.supWPointwise(), ruler)),
                new Headline(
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
        story.add(Headline.table(lines()));
        story.add(new Paragraph(omega() + " " + pointwise()));
        if (rate.certificate().isPresent()) {
            story.add(new Paragraph(check(rate.certificate().get())));
            story.add(weights(rate.certificate().get()));
        }
        story.add(ChainDescription.subject(chain).closing(rate));
        return story;
    }

    private String answer() {
        if (rate.verdict() != Verdict.GEOMETRIC) return Verdicts.withheld("chain", rate.verdict(), rate.reason());
        return Verdicts.bound(ChainDescription.subject(chain), upper, interval());
    }

    private String interval() {
        if (rate.interval().isEmpty()) return "";
        Interval interval = rate.interval().get();
        return " or faster, by an estimate (95% interval " + Digits.lowerBound(interval.lower()) + " to "
                + Digits.upperBound(interval.upper()) + ")";
    }

    private String omega() {
        // Whatever withheld the rate also casts doubt on ω.
        if (rate.verdict() != Verdict.GEOMETRIC && Suprema.contracts(rate.supW())) {
            return "ω came out below 1, but for the reason above it cannot be taken as a rate.";
        }
        return Suprema.meaning(rate.supW(), rate.evidence());
    }

    private String pointwise() {
        if (chain instanceof Chain.Written)
            return "Pointwise ω leaves out any chance that the update stays put, so it is not to be quoted as a rate.";
        if (chain.isBiased())
            return "This sampler has no Metropolis test, so pointwise ω leaves none of its moves out.";
        Optional<Estimate> pointwise = rate.supWPointwise().estimate();
        boolean tooGood = pointwise.isPresent() && Suprema.upperEnd(pointwise.get()) < lower.value();
        return "Read point by point, the thesis's formula leaves out the chance of staying put and is no bound on the rate"
                + (tooGood ? ": here it promises faster convergence than the chain has." : ".");
    }

    private String check(Certificate certificate) {
        String where = certificate.points() + " points from " + ruler.text(certificate.from()) + " to "
                + ruler.text(certificate.to());
        if (estimated) return "Estimated with the weight g below, from how much one step contracts at " + where + ".";
        return "Checked numerically: with the weight g below, one step contracts by ρ or better at each of " + where
                + ", none of which was used to find g. The rate includes the quadrature error, "
                + Digits.error(certificate.error()) + ".";
    }
}
