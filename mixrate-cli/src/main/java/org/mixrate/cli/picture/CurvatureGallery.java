package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.result.Curvature;

/** The page of a {@link Curvature}. */
public final class CurvatureGallery {
    public static final String TERMS =
            "The curvature κ(x, y) is the share that one step takes off the Wasserstein distance between two"
                    + " copies of the chain started at x and y. " + Glossary.WASSERSTEIN;

    private static final int MOST_RINGS = 100;

    private CurvatureGallery() {}

    public static Gallery of(PlottedChain plotted, Curvature curvature) {

        return Gallery.of(TERMS, budget -> draw(plotted, curvature, budget), ContractionPicture.of(plotted));
    }

    private static Picture draw(PlottedChain plotted, Curvature curvature, DrawingBudget budget) {
        Support support = plotted.chain.support();
        List<Double> states = new ArrayList<>();
        for (Curvature.Entry pair : curvature.pairs())
            states.addAll(List.of(support.wrap(pair.x()), support.wrap(pair.y())));
        Window window = curvature.supW().isPresent() ? plotted.window() : plotted.window(budget, states);
        for (double x : states) window = window.including(x);
        if (curvature.supW().isPresent())
            window = window.marking(curvature.supW().get());
        List<Curvature.Entry> ringed = curvature.pairs().size() <= MOST_RINGS ? curvature.pairs() : List.of();
        return new CurvaturePicture(plotted, window, ringed).draw(budget);
    }
}
