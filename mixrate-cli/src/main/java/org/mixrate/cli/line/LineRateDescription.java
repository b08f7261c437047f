package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.cli.describe.Headline;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Certificate;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/** Adds to a rate's description the supremum ω of W(x), and the weight with which the rate was checked. */
final class LineRateDescription extends RateDescription<Rate> {
    private final Chain chain;
    private final Ruler ruler;

    LineRateDescription(Chain chain, Rate rate) {
        super(ChainDescription.subject(chain), rate);
        this.chain = chain;
        ruler = rate.certificate().isPresent()
                ? Ruler.over(rate.certificate().get().quantiles(), Certificate.Row::x, 4)
                : Ruler.unmarked(4);
    }

    @Override
    protected List<Headline> lines() {
        Supremum supW = result.supW();
        Supremum pointwise = result.supWPointwise();
        String where = Suprema.whereabouts(chain, supW, ruler);
        String wherePointwise = Suprema.whereabouts(chain, pointwise, ruler);
        Value.Figure curvature = Suprema.curvature(supW, result.curvature());
        return List.of(
                upperLine(),
                lowerLine("no valid rate is smaller"),
                new Headline("supW", "ω", Suprema.value(supW), "the thesis's sup W(x), " + where),
                new Headline(
                        "supWPointwise",
                        "ω, pointwise",
                        Suprema.value(pointwise),
                        "without the rejection atom, " + wherePointwise),
                new Headline("curvature", "curvature κ", curvature, "coarse Ricci curvature, 1 − ω"));
    }

    /** A row has no other way to tell an estimate from a bound. */
    @Override
    protected Fields extraColumns() {
        return result.interval().isPresent() ? ends("interval", result.interval()) : new Fields();
    }

    @Override
    protected Fields details() {
        Optional<Certificate> certificate = result.certificate();
        return new Fields()
                .add("supWDetail", Suprema.detail(result.supW()))
                .add("supWPointwiseDetail", Suprema.detail(result.supWPointwise()))
                .add("certificate", certificate.isPresent() ? fields(certificate.get()) : Value.MISSING);
    }

    @Override
    protected void explain(Story story) {
        story.summarise(Headline.table(lines())).explain(omega() + " " + pointwise());
        Optional<Certificate> certificate = result.certificate();
        if (certificate.isEmpty()) return;
        story.add(check(certificate.get())).add(weights(certificate.get()));
        Optional<Certificate> shortRun = certificate.get().shortRun();
        if (shortRun.isPresent()) {
            story.add("For a short run a second bound is closer. It has the larger rate "
                            + Digits.upperBound(shortRun.get().rate())
                            + " and these smaller constants. Both hold at every step.")
                    .add(weights(shortRun.get()));
        }
    }

    private Fields fields(Certificate certificate) {
        Optional<Certificate> shortRun = certificate.shortRun();
        return bound(certificate).add("shortRun", shortRun.isPresent() ? bound(shortRun.get()) : Value.MISSING);
    }

    private Fields bound(Certificate certificate) {
        return new Fields()
                .add("rate", new Value.Figure(certificate.rate(), Digits::upperBound))
                .add("steps", certificate.steps())
                .add("points", certificate.points())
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

    private String omega() {
        // Whatever withheld the rate also casts doubt on ω.
        if (result.verdict() != Verdict.GEOMETRIC && Suprema.contracts(result.supW())) {
            return "ω came out below 1, but for the reason above it cannot be taken as a rate.";
        }
        return Suprema.meaning(result.supW(), result.evidence());
    }

    private String pointwise() {
        if (chain instanceof Chain.Written)
            return "Pointwise ω leaves out any chance that the update stays put, so it is not to be quoted as a rate.";
        if (chain.isBiased())
            return "This sampler has no Metropolis test, so pointwise ω leaves none of its moves out.";
        Optional<Estimate> pointwise = result.supWPointwise().estimate();
        boolean tooGood = pointwise.isPresent() && Suprema.upperEnd(pointwise.get()) < lower().value();
        return "Read point by point, the thesis's formula leaves out the chance of staying put and is no bound on the rate"
                + (tooGood ? ": here it promises faster convergence than the chain has." : ".");
    }

    private String check(Certificate certificate) {
        String where = certificate.points() + " points from " + ruler.text(certificate.from()) + " to "
                + ruler.text(certificate.to());
        boolean single = certificate.steps() == 1;
        String steps =
                single ? "one step contracts" : Digits.steps((double) certificate.steps()) + " together contract";
        if (result.evidence() == Evidence.ESTIMATED)
            return "Estimated with the weight g below, from how much " + steps + " at " + where + ".";
        if (!single)
            return "Checked numerically: on a mesh over the mass, " + steps + " by ρ a step. What the mesh misses, the"
                    + " tails included, shrinks as fast at each of " + where + ". C(x) allows for the steps in between."
                    + " The rate includes the quadrature error, " + Digits.error(certificate.error()) + ".";
        return "Checked numerically: with the weight g below, one step contracts by ρ or better at each of " + where
                + ", none of which was used to find g. The rate includes the quadrature error, "
                + Digits.error(certificate.error()) + ".";
    }
}
