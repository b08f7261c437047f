package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.math.Numbers;
import org.mixrate.result.Certificate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/** The page of a {@link Rate}. */
public final class RateGallery {
    /** What rules a rate out lies in the tails, so the window then grows by this share on each side. */
    private static final double TAILS = 0.75;

    private RateGallery() {}

    public static Gallery of(PlottedChain plotted, Rate rate) {
        List<Gallery.Sketch> sketches = new ArrayList<>();
        sketches.add(budget -> contraction(plotted, rate, budget));
        rate.certificate()
                .ifPresent(check -> sketches.add(budget -> new WeightPicture(
                                plotted, window(plotted, rate), check.weight(), check.steps(), line(rate))
                        .draw(budget)));
        sketches.add(budget -> new CurvaturePicture(plotted, window(plotted, rate), List.of()).draw(budget));
        String terms =
                Glossary.WASSERSTEIN + " " + Glossary.CONTRACTION + " Its supremum ω comes from Sho Adachi's thesis.";
        return new Gallery(headline(plotted, rate), terms, sketches, false);
    }

    private static Window window(PlottedChain plotted, Rate rate) {
        Window mass = plotted.window();
        return (rate.verdict() == Verdict.GEOMETRIC ? mass : mass.widened(TAILS)).marking(rate.supW());
    }

    private static Rule line(Rate rate) {
        double rho = rate.rate().orElseThrow();
        boolean estimated = rate.evidence() == Evidence.ESTIMATED;
        String label = estimated ? "estimated rate ρ ≈ " + Numbers.text(rho, 6) : "rate ρ = " + Digits.upperBound(rho);
        return Rule.atY(label, rho).keyed("rate");
    }

    private static Picture contraction(PlottedChain plotted, Rate rate, DrawingBudget budget) {
        List<Rule> rules = new ArrayList<>();
        if (rate.rate().isPresent()) rules.add(line(rate));
        // A jump makes W infinite at one point and small around it, which no curve shows.
        if (rate.supW().kind() == Supremum.Kind.INFINITE)
            rules.add(Rule.atX("W is unbounded here", rate.supW().at()).keyed("unboundedAt"));
        return new ContractionPicture(plotted, window(plotted, rate), List.of(), rules).draw(budget);
    }

    private static String headline(PlottedChain plotted, Rate rate) {
        if (rate.verdict() == Verdict.NOT_GEOMETRIC) {
            return "The chain does not forget its start at a steady rate: no fixed number of steps is sure to halve its error.";
        }
        if (rate.rate().isEmpty()) return "No rate could be established. The chain may still converge, slowly or fast.";

        if (rate.evidence() == Evidence.ESTIMATED) return "";
        return rate.certificate()
                .map(check -> check.shortRun().orElse(check))
                .map(check ->
                        guarantee(plotted, check.quantiles(), Double.parseDouble(Digits.upperBound(check.rate()))))
                .orElse("");
    }

    /** From the worst start in the certificate, and from the rounded figures, so that a reader can check it. */
    private static String guarantee(PlottedChain plotted, List<Certificate.Row> rows, double rho) {
        if (rows.size() < 2) return "";
        Certificate.Row worst = rows.get(0);
        for (Certificate.Row row : rows) {
            if (row.constant() > worst.constant()) worst = row;
        }
        double width = rows.get(rows.size() - 2).x() - rows.get(1).x();
        if (!Double.isFinite(worst.constant()) || !(width > 0)) return "";
        double tolerance = Double.parseDouble("1e" + Math.round(Math.log10(width / 250)));
        double share = tolerance / Double.parseDouble(Digits.constant(worst.constant()));
        double steps = Math.max(1, Math.ceil(Math.log(share) / Math.log(rho)));
        // An angle has no mean that the distance would bound.
        boolean circular = plotted.chain.support().circular();

        return "Started at "
                + plotted.chain.describe(
                        worst.x(), Ruler.over(rows, Certificate.Row::x, 4).text(worst.x())) + ", after "
                + Digits.steps(steps) + (circular ? " the mean of sin(x) or cos(x)" : " the mean")
                + (plotted.chain.isBiased()
                        ? " is within " + Numbers.text(tolerance)
                                + " of its long-run value, which need not be the target's."
                        : " is off by at most " + Numbers.text(tolerance) + ".");
    }
}
