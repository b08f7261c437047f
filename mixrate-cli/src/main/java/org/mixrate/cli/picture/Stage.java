package org.mixrate.cli.picture;

import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.Deadline;
import org.mixrate.result.Inspection;

/** A chain on the line or the circle, as every picture of it needs it. */
public final class Stage {
    /** How far to look from 0, or from an end of the support, when nothing says where the chain lives. */
    private static final double BLIND_REACH = 10;

    final Chain chain;
    final Convergence convergence;

    /** Empty until it has been found in time. */
    private Optional<Inspection> law = Optional.empty();

    public Stage(Chain chain, Convergence convergence) {
        this.chain = chain;
        this.convergence = convergence;
    }

    /** Around the mass of the law; if that is not known, around these states of a result. */
    Window window(Deadline deadline, List<Double> states) {
        // A written update's law must be computed, which can take longer than all the pictures.
        if (law.isEmpty())
            law = isWritten() ? deadline.share(0.5).attempt(this::inspect).flatMap(found -> found) : inspect();
        Support support = chain.support();
        if (hasDensity()) {
            Window mass = Window.over(law.orElseThrow());
            return support.circular() ? mass.between(support.lower(), support.upper()) : mass;
        }
        double from = states.stream().mapToDouble(x -> x).min().orElse(0);
        double to = states.stream().mapToDouble(x -> x).max().orElse(0);
        double centre = Math.max(support.lower(), Math.min(support.upper(), from));
        Window whole = new Window(support.lower(), support.upper(), List.of(support), List.of());
        return from < to
                ? whole.between(from, to).widened(Window.MARGIN)
                : whole.between(centre - BLIND_REACH, centre + BLIND_REACH);
    }

    Window window(Deadline deadline) {
        return window(deadline, List.of());
    }

    /** An update can be sound at the states that a user asked about, and be refused at others. */
    private Optional<Inspection> inspect() {
        try {
            return Optional.of(convergence.inspect());
        } catch (InputException refused) {
            return Optional.empty();
        }
    }

    /** Whether {@link #window} found a law, whose density is then cheap. */
    boolean hasDensity() {
        return law.isPresent() && !law.get().quantiles().isEmpty();
    }

    /** Whether the search for the law gave no answer. */
    boolean isLawPending() {
        return law.isEmpty();
    }

    boolean isWritten() {
        return chain instanceof Chain.Written;
    }

    /** Where a step may jump, so that a derivative belongs to neither side. */
    List<Double> breaks() {
        return law.map(Inspection::breaks).orElse(List.of());
    }

    String lawName() {
        return isWritten() ? "computed stationary law" : "target";
    }
}
