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
                    + " copies of the chain started at x and y. " + Terms.WASSERSTEIN;

    private static final int MOST_RINGS = 100;

    private CurvatureGallery() {}

    public static Gallery of(Stage stage, Curvature curvature) {

        return new Gallery(
                "Does one step bring two states closer?",
                stage.chain.toString(),
                "",
                TERMS,
                List.of(budget -> draw(stage, curvature, budget), ContractionPicture.of(stage)));
    }

    private static Picture draw(Stage stage, Curvature curvature, DrawingBudget budget) {
        Support support = stage.chain.support();
        List<Double> states = new ArrayList<>();
        for (Curvature.Entry pair : curvature.pairs())
            states.addAll(List.of(support.wrap(pair.x()), support.wrap(pair.y())));
        Window window = curvature.supW().isPresent() ? stage.window() : stage.window(budget, states);
        for (double x : states) window = window.including(x);
        if (curvature.supW().isPresent())
            window = window.marking(curvature.supW().get());
        List<Curvature.Entry> ringed = curvature.pairs().size() <= MOST_RINGS ? curvature.pairs() : List.of();
        return new CurvaturePicture(stage, window, ringed).draw(budget);
    }
}
