package org.mixrate.cli.line;

import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Supremum;

/** Describes a supremum of W(x), and the curvature 1 − ω that follows from it. */
final class Suprema {
    private Suprema() {}

    static Value.Figure value(Supremum supremum) {
        return figure(supremum, supremum.estimate(), "inf");
    }

    static Value.Figure curvature(Supremum supW, Optional<Estimate> curvature) {
        return figure(supW, curvature, "-inf");
    }

    private static Value.Figure figure(Supremum supremum, Optional<Estimate> estimate, String infinite) {
        if (estimate.isPresent()) return Value.estimate(estimate);
        return new Value.Figure(
                Double.NaN, value -> supremum.kind() == Supremum.Kind.INFINITE ? infinite : "unsettled");
    }

    /** How it comes about. JSON has no infinities, so a tail is named apart from {@code at}. */
    static Fields detail(Supremum supremum) {
        double at = supremum.at();
        return new Fields()
                .add("kind", Value.name(supremum.kind()))
                .add("error", Value.error(supremum.estimate()))
                .add("at", Value.exact(at))
                .add("tail", Double.isInfinite(at) ? new Value.Words(at > 0 ? "right" : "left") : Value.MISSING);
    }

    static String whereabouts(Chain chain, Supremum supremum, Ruler ruler) {
        String x = ruler.text(supremum.at());
        String place = Double.isInfinite(supremum.at()) ? " as x → " + x : " near " + chain.describe(supremum.at(), x);
        if (Double.isNaN(supremum.at())) place = "";
        return switch (supremum.kind()) {
            case ATTAINED -> "reached" + place;
            case APPROACHED -> "approached as x → " + x;
            case INFINITE -> "unbounded" + place;
            case UNSETTLED -> "did not settle" + place;
        };
    }

    /** Whether ω is below 1 by more than its error. */
    static boolean contracts(Supremum supW) {
        return supW.estimate().isPresent() && upperEnd(supW.estimate().get()) < 1;
    }

    /** What ω and the curvature say of the rate, as a sentence. */
    static String meaning(Supremum supW, Evidence evidence) {
        if (supW.estimate().isEmpty()) {
            return supW.kind() == Supremum.Kind.INFINITE
                    ? "ω is infinite and the curvature has no lower bound, so neither gives a rate."
                    : "The search for ω did not settle, so there is no figure for it or for the curvature.";
        }
        Estimate omega = supW.estimate().get();
        if (contracts(supW)) {
            return "ω is below 1 and the curvature 1 − ω is positive, so both give the valid rate "
                    + Digits.upperBound(upperEnd(omega))
                    + (evidence == Evidence.ESTIMATED ? " (the top of ω's interval)" : "") + ", with no weight.";
        }
        return omega.value() - omega.error() > 1
                ? "ω is above 1 and the curvature 1 − ω is negative, so neither gives a rate."
                : "To within its error ω is 1 and the curvature 1 − ω is 0, so neither gives a rate.";
    }

    static double upperEnd(Estimate estimate) {
        return estimate.value() + estimate.error();
    }
}
