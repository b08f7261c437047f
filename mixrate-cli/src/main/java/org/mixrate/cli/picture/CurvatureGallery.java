package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.Deadline;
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
                headline(curvature),
                TERMS,
                List.of(deadline -> draw(stage, curvature, deadline), ContractionPicture.of(stage)));
    }

    private static Picture draw(Stage stage, Curvature curvature, Deadline deadline) {
        Support support = stage.chain.support();
        List<Double> states = new ArrayList<>();
        for (Curvature.Entry pair : curvature.pairs())
            states.addAll(List.of(support.wrap(pair.x()), support.wrap(pair.y())));
        Window window = stage.window(deadline, states);
        for (double x : states) window = window.including(x);
        if (curvature.supW().isPresent())
            window = window.marking(curvature.supW().get());
        List<Curvature.Entry> ringed = curvature.pairs().size() <= MOST_RINGS ? curvature.pairs() : List.of();
        return new CurvaturePicture(stage, window, ringed).draw(deadline);
    }

    private static String headline(Curvature curvature) {
        if (curvature.infimum().isEmpty()) return "";
        double value = curvature.infimum().get().value();
        double error = curvature.infimum().get().error();
        if (value > error) return "One step brings any two copies of the chain closer, wherever they start.";
        return (value < -error
                        ? "From some pairs of states, one step moves two copies of the chain further apart."
                        : "From some pairs of states, one step brings two copies of the chain hardly any closer.")
                + " That does not settle how fast it converges; see mixrate rate.";
    }
}
