package org.mixrate.line.spectrum;

import org.mixrate.line.kernel.Steps;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Spline;

/** Lower bounds on the rate of a reversible chain, from Rayleigh quotients on meshes of rising fineness. */
public final class ReversibleBound {
    /** How many meshes there are to try. */
    public static final int STAGES = 4;

    private static final double[] DEPTH = {28, 55, 110, 220};
    private static final double[] FALL = {6, 4, 4, 4};

    private ReversibleBound() {}

    /** The bound on the mesh of the given stage, from 0, with {@code hints} as further edges. */
    public static double atStage(int stage, Survey survey, double[] hints, Steps steps) {
        DepthMesh mesh = new DepthMesh(survey, DEPTH[stage], FALL[stage], hints);
        int cells = mesh.edges().length - 1;
        if (cells < 1) return 0;
        double bound = 0;
        for (Spline f : SlowestModes.on(mesh, steps)) {
            bound = Math.max(bound, new RayleighQuotient(f, mesh, steps).lowerBound());
        }
        return bound;
    }
}
