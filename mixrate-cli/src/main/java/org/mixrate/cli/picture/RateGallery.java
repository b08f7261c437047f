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

    public static Gallery of(Stage stage, Rate rate) {
        List<Gallery.Sketch> sketches = new ArrayList<>();
        sketches.add(budget -> contraction(stage, rate, budget));
        rate.certificate()
                .ifPresent(check -> sketches.add(budget ->
                        new WeightPicture(stage, window(stage, rate), check.weight(), line(rate)).draw(budget)));
        sketches.add(budget -> new CurvaturePicture(stage, window(stage, rate), List.of()).draw(budget));
        String terms = Terms.WASSERSTEIN + " " + Terms.CONTRACTION + " Its supremum ω comes from Sho Adachi's thesis.";
        return new Gallery(
                "How fast does the chain converge?", stage.chain.toString(), headline(stage, rate), terms, sketches);
    }

    private static Window window(Stage stage, Rate rate) {
        Window mass = stage.window();
        return (rate.verdict() == Verdict.GEOMETRIC ? mass : mass.widened(TAILS)).marking(rate.supW());
    }

    private static Rule line(Rate rate) {
        double rho = rate.rate().orElseThrow();
        return Rule.atY(
                        (rate.evidence() == Evidence.ESTIMATED
                                ? "estimated rate ρ ≈ " + Numbers.text(rho, 6)
                                : "rate ρ = " + Digits.upperBound(rho)),
                        rho)
                .keyed("rate");
    }

    private static Picture contraction(Stage stage, Rate rate, DrawingBudget budget) {
        List<Rule> rules = new ArrayList<>();
        if (rate.rate().isPresent()) rules.add(line(rate));
        // A jump makes W infinite at one point and innocent around it, which no curve shows.
        if (rate.supW().kind() == Supremum.Kind.INFINITE)
            rules.add(Rule.atX("W is unbounded here", rate.supW().at()).keyed("unboundedAt"));
        return new ContractionPicture(stage, window(stage, rate), List.of(), rules).draw(budget);
    }

    private static String headline(Stage stage, Rate rate) {
        if (rate.verdict() == Verdict.NOT_GEOMETRIC) {
            return "The chain does not forget its start at a steady rate: no fixed number of steps is sure to halve its error.";
        }
        if (rate.rate().isEmpty()) return "No rate could be established. The chain may still converge, slowly or fast.";
        double rho = Double.parseDouble(Digits.upperBound(rate.rate().getAsDouble()));
        if (rate.evidence() == Evidence.ESTIMATED) return "";
        return rate.certificate()
                .map(check -> guarantee(stage, check.quantiles(), rho))
                .orElse("");
    }

    /** From the worst start in the certificate, and from the rounded figures, so that a reader can check it. */
    private static String guarantee(Stage stage, List<Certificate.Row> rows, double rho) {
        if (rows.size() < 2) return "";
        Certificate.Row worst = rows.get(0);
        for (Certificate.Row row : rows) {
            if (row.constant() > worst.constant()) worst = row;
        }
        double width = rows.get(rows.size() - 2).x() - rows.get(1).x();
        if (!Double.isFinite(worst.constant()) || !(width > 0)) return "";
        double tolerance = Double.parseDouble("1e" + Math.round(Math.log10(width / 250)));
        double steps = steps(tolerance / Double.parseDouble(Digits.constant(worst.constant())), rho);
        // An angle has no mean that the distance would bound.
        boolean circular = stage.chain.support().circular();

        return "Started at "
                + stage.chain.describe(
                        worst.x(), Ruler.over(rows, Certificate.Row::x, 4).text(worst.x())) + ", after "
                + Digits.steps(steps) + (circular ? " the mean of sin(x) or cos(x)" : " the mean")
                + (stage.chain.isBiased()
                        ? " is within " + Numbers.text(tolerance)
                                + " of its long-run value, which need not be the target's."
                        : " is off by at most " + Numbers.text(tolerance) + ".");
    }

    /** The fewest steps, and at least one, that shrink the bound to this share. */
    private static double steps(double share, double rho) {
        return Math.max(1, Math.ceil(Math.log(share) / Math.log(rho)));
    }
}
