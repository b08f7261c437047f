package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.result.Profile;
import org.mixrate.result.Profile.Figures;

/** The page of a {@link Profile}. */
public final class ProfileGallery {
    /** More points than this make a curve of their own. */
    private static final int MOST_DOTS = 100;

    private ProfileGallery() {}

    /**
     * {@code asked} says that the user chose the points, and {@code ranged} that they are a stretch of the line, and not just
     * some points on it.
     */
    public static Gallery of(PlottedChain plotted, Profile profile, boolean asked, boolean ranged) {
        String terms = Glossary.CONTRACTION
                + " Values below 1 at some points give no rate by themselves; mixrate rate checks the"
                + " whole support.";
        return Gallery.of(terms, budget -> draw(plotted, profile, asked, ranged, budget));
    }

    private static Picture draw(
            PlottedChain plotted, Profile profile, boolean asked, boolean ranged, DrawingBudget budget) {
        List<Profile.Point> points = new ArrayList<>(profile.points());
        if (!ranged) points.sort(Comparator.comparingDouble(Profile.Point::x));
        List<Sample<Figures>> samples = new ArrayList<>();
        for (Profile.Point point : Thinning.thin(points, ProfileGallery::height)) {
            samples.add(new Sample<>(point.x(), point.figures()));
        }
        double from = points.get(0).x();
        double to = points.get(points.size() - 1).x();
        Window mass = plotted.window(budget, asked ? List.of(from, to) : List.of());
        // On the circle the points may go round more than once.
        if (plotted.chain.support().circular()) mass = mass.unwound();
        Window window = ranged && from < to
                ? mass.between(from, to)
                : mass.including(from).including(to);
        if (points.size() <= MOST_DOTS) return new ContractionPicture(plotted, window, samples, List.of()).draw(budget);
        String extent = samples.size() == points.size()
                ? "Drawn from the " + points.size() + " points that were asked for."
                : "Thinned from " + points.size() + " points to " + samples.size() + ", which keep the highest and the"
                        + " lowest W(x) in each of " + Thinning.RUNS + " stretches; --csv prints them all.";
        return new ContractionPicture(plotted, window, List.of(), List.of())
                .draw(new AdaptiveCurve<>(samples, false), Ruler.over(points, Profile.Point::x, 7), extent);
    }

    private static double height(Profile.Point point) {
        return point.figures().isPresent() ? point.figures().get().w() : Double.NaN;
    }
}
