package org.mixrate.cli.picture;

import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.Gallery;
import org.mixrate.result.Curvature;

/** The page of a {@link Curvature}. */
public final class CurvatureGallery {
    private static final int MOST_RINGS = 100;

    private CurvatureGallery() {}

    public static Gallery of(Stage stage, Curvature curvature) {
        Support support = stage.chain().support();
        Window window = stage.window();
        for (Curvature.Entry pair : curvature.pairs()) {
            window = window.including(support.wrap(pair.x())).including(support.wrap(pair.y()));
        }
        List<Curvature.Entry> ringed = curvature.pairs().size() <= MOST_RINGS ? curvature.pairs() : List.of();
        String terms = "The curvature κ(x, y) is the share that one step takes off the Wasserstein distance between two"
                + " copies of the chain started at x and y. " + RateGallery.WASSERSTEIN;
        return new Gallery(
                "Does one step bring two states closer?",
                stage.chain().toString(),
                headline(curvature),
                terms,
                List.of(new CurvaturePicture(stage, window, ringed)::draw, ContractionPicture.of(stage)::draw));
    }

    private static String headline(Curvature curvature) {
        if (curvature.infimum().isEmpty()) return "";
        double value = curvature.infimum().get().value();
        double error = curvature.infimum().get().error();
        if (value > error) return "One step brings any two copies of the chain closer, wherever they start.";
        return (value < -error
                        ? "From some pairs of states, one step moves two copies of the chain further apart."
                        : "From some pairs of states, one step brings two copies of the chain hardly any closer.")
                + " The chain may converge fast all the same; the command rate tells.";
    }
}
