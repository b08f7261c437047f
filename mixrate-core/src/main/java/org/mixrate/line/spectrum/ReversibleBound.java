package org.mixrate.line.spectrum;

import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Spline;

/** Lower bounds on the rate of a reversible chain, from Rayleigh quotients on meshes of rising fineness. */
public final class ReversibleBound {
    /** How many meshes there are to try. */
    public static final int STAGES = 4;

    private static final double[] DEPTH = {28, 55, 110, 220};
    private static final double[] FALL = {6, 4, 4, 4};

    /** A further mode is checked if its eigenvalue is this share of the gap above the bound. It is by judgement. */
    private static final double WORTH_TRYING = 0.01;

    private ReversibleBound() {}

    /** The spectral radius on the first mesh: an estimate and no bound, for ranking settings. NaN if there is none. */
    public static double estimate(Survey survey, double[] hints, OneStepLaws steps) {
        DepthMesh mesh = new DepthMesh(survey, DEPTH[0], FALL[0], hints);
        if (mesh.edges().length < 2) return Double.NaN;
        SlowestModes modes = SlowestModes.on(mesh, steps);
        double radius = modes.firstEigenvalue();
        for (int i = 1; i < modes.functions().size(); i++) {
            radius = Math.max(radius, new RayleighQuotient(modes.functions().get(i), mesh, steps).lowerBound());
        }
        return radius;
    }

    /** The bound on the mesh of the given stage, from 0, with {@code hints} as further edges. */
    public static double atStage(int stage, Survey survey, double[] hints, OneStepLaws steps) {
        DepthMesh mesh = new DepthMesh(survey, DEPTH[stage], FALL[stage], hints);
        if (mesh.edges().length < 2) return 0;
        double bound = 0;
        SlowestModes modes = SlowestModes.on(mesh, steps);
        for (Spline f : modes.functions()) {
            bound = Math.max(bound, new RayleighQuotient(f, mesh, steps).lowerBound());
        }
        for (SlowestModes.Mode spare : modes.spares()) {
            if (spare.eigenvalue() - bound > WORTH_TRYING * (1 - bound))
                bound = Math.max(bound, new RayleighQuotient(spare.function(), mesh, steps).lowerBound());
        }
        return bound;
    }
}
