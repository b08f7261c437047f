package org.mixrate.cli.picture;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.result.Inspection;

/** A chain on the line or the circle, as every picture of it needs it. */
public final class PlottedChain {
    /** How far to look from 0, or from an end of the support, when nothing says where the chain lives. */
    private static final double BLIND_REACH = 10;

    /** The nominal seconds for one panel of quadrature. */
    private static final double PANEL = 12e-6;

    /** What each gradient of a step adds to that. */
    private static final double GRADIENT = 2e-6;

    /** What each operation of the density adds, for each time that a step evaluates it. */
    private static final double OPERATION = 60e-9;

    /** An update's stationary law takes about as long as so many values of W. */
    private static final int LAW_IN_VALUES = 150;

    final Chain chain;
    final Convergence convergence;

    private final double panelPrice;

    /** Empty until it has been found. */
    private Optional<Inspection> law = Optional.empty();

    private boolean lawTooCostly;

    public PlottedChain(Chain chain, Convergence convergence) {
        this.chain = chain;
        this.convergence = convergence;
        panelPrice = chain instanceof Chain.Sampled sampled ? panelPrice(sampled) : PANEL;
    }

    private static double panelPrice(Chain.Sampled chain) {
        int gradients = chain.sampler().gradients();
        return PANEL
                + GRADIENT * gradients
                + OPERATION * Math.max(1, gradients) * (double) chain.target().cost();
    }

    /** Computes so many values from the chain, and charges their quadrature to the budget. */
    public <V> V charged(DrawingBudget budget, Supplier<V> values, int count) {
        long before = convergence.panels();
        try {
            return values.get();
        } finally {
            budget.spend(panelPrice * (double) (convergence.panels() - before), count);
        }
    }

    /**
     * Around the mass of the law; if that is not known, around the states that the user asked about. An answer about such
     * states has not needed an update's stationary law, which can cost more than all the pictures.
     */
    Window window(DrawingBudget budget, List<Double> asked) {
        if (law.isEmpty() && isWritten() && !asked.isEmpty()) lawTooCostly = !coversLaw(budget, asked.get(0));
        return window(asked);
    }

    /** Around the mass of the law. */
    Window window() {
        return window(List.of());
    }

    private boolean coversLaw(DrawingBudget budget, double state) {
        long before = convergence.panels();
        AdaptiveCurve.compute(List.of(state), any -> List.of(Optional.of(convergence.profile(state))));
        double price = LAW_IN_VALUES * panelPrice * (double) (convergence.panels() - before);
        if (!budget.covers(2 * price)) return false;
        budget.spend(price, 0);
        return true;
    }

    private Window window(List<Double> states) {
        if (law.isEmpty() && !lawTooCostly) law = inspect();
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

    /** Whether the law was left out to keep within the budget. */
    boolean isLawTooCostly() {
        return lawTooCostly;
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
