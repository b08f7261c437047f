package org.mixrate.line.weight;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.MeshFit;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.math.Panel;
import org.mixrate.math.Spline;

/** The integral of g(z) / g(x) over a measure in z, by adaptive quadrature. */
final class WeightIntegral {
    private static final int DEEPEST = 60;
    private static final int MOST_PIECES = 20_000;

    /** A piece that can add less than this share of the tolerance is counted as error, by judgement. */
    private static final double NEGLIGIBLE = 0.03;

    /** The pieces on whose nodes the integral converged. */
    final List<MeasurePiece> pieces = new ArrayList<>();

    double total;
    double error;

    private final double x;
    private final LogWeight weight;
    private final Spline spline;
    private final double logAtX;
    private final double tolerance;
    private final double[] integrand = new double[Panel.WIDTH];

    WeightIntegral(double x, Variation measure, LogWeight weight, double tolerance) {
        this.x = x;
        this.weight = weight;
        this.tolerance = tolerance;
        spline = weight.spline;
        logAtX = weight.logAt(x);
        error = measure.error();
        List<MeasurePiece> continuous = new ArrayList<>();
        for (MeasurePiece piece : measure.pieces()) {
            if (piece.discrete) addNodes(piece);
            else MeshFit.cutAtJumps(piece, x, spline.space(), continuous);
        }
        for (MeasurePiece piece : continuous) add(piece, 0);
    }

    /** Over |K|(x, ·), the variation of the derivative of the step in x, without its rejection atom. */
    static WeightIntegral of(OneStepLaw stepLaw, LogWeight weight, double tolerance) {
        return new WeightIntegral(stepLaw.x(), stepLaw.variation(new Accuracy(tolerance, weight)), weight, tolerance);
    }

    static WeightIntegral of(Majorant.Row row, LogWeight weight, double tolerance) {
        return new WeightIntegral(row.stepLaw().x(), row.moves(), weight, tolerance);
    }

    private void addNodes(MeasurePiece piece) {
        weight.atNodes(x, piece.shift, integrand);
        for (int j = 1; j <= Panel.NODES; j++) integrand[j] = piece.mass[j] * Math.exp(integrand[j] - logAtX);
        total += Panel.integral(integrand, 0);
        pieces.add(piece);
    }

    private void add(MeasurePiece piece, int depth) {
        double mass = Math.abs(piece.total());
        if (mass == 0) return;
        weight.atNodes(x, piece.shift, integrand);
        double highest = Double.NEGATIVE_INFINITY;
        for (int j = 1; j <= Panel.NODES; j++) highest = Math.max(highest, integrand[j]);
        // The ends are drawn in, because at a jump of g they may round to its other side.
        double from = x + piece.from() + (piece.shift[1] - piece.from()) * 1e-6;
        double to = x + piece.to() + (piece.shift[Panel.NODES] - piece.to()) * 1e-6;
        double peak = Math.max(highest, weight.logPeak(from, to));
        double atMost = mass * Math.exp(peak - logAtX);
        if (atMost < NEGLIGIBLE * tolerance) {
            error += atMost;
            return;
        }
        for (int j = 1; j <= Panel.NODES; j++) integrand[j] = piece.mass[j] * Math.exp(integrand[j] - logAtX);
        double sum = Panel.integral(integrand, 0);
        double rounding = 4 * Math.ulp(Math.abs(peak) + Math.abs(logAtX) + 1) * sum;
        boolean undersampled = peak > highest + 1 || MeshFit.isTooWide(piece, x, spline.space());
        double estimate = undersampled ? atMost : Panel.error(integrand, 0);
        boolean converged = estimate <= tolerance * Math.max(1, sum) + 8 * rounding || sum == Double.POSITIVE_INFINITY;
        if (!converged && depth < DEEPEST && pieces.size() < MOST_PIECES) {
            for (MeasurePiece half : piece.halves()) add(half, depth + 1);
            return;
        }
        total += sum;
        error += estimate + rounding;
        pieces.add(piece);
    }
}
