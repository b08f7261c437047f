package org.mixrate.line.spectrum;

import static org.mixrate.math.Panel.NODES;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.math.Panel;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;

/**
 * The lag-one autocorrelation 1 − E(f, f) / Var f of a function under a reversible chain, where E is the Dirichlet
 * form. Its absolute value bounds the rate from below for any f, so the quadrature is independent of how f was found.
 */
final class RayleighQuotient {
    private static final int MOST_ROUNDS = 8;

    /** Refinement ends after this many branches of steps, which take some seconds. The error is still subtracted. */
    private static final long MOST_WORK = 500_000;

    private static final double TOLERANCE = 4e-5;
    private static final double FIRST_TOLERANCE = 1e-7;

    /** A function with a smaller share of its mean square as variance is too near a constant, by judgement. */
    private static final double LEAST_VARIANCE = 0.01;

    /** The error that rounding may leave in the quotient. */
    private static final double ROUNDING = 1e-14;

    private final Spline f;
    private final SplineSpace space;
    private final DepthMesh mesh;
    private final OneStepLaws steps;
    private long work;

    /** The integrals over one interval of x, with their errors. */
    private static final class Part {
        final double from;
        final double to;
        double energy;
        double energyError;
        /** The same energy as ∫ f (f − Pf) dπ, which does not count on seeing the moves into a narrow feature of f. */
        double oneSided;
        /** The part of the error that a finer interval would not lessen. */
        double stepError;

        double mean;
        double square;
        double squareError;

        Part(double from, double to) {
            this.from = from;
            this.to = to;
        }
    }

    private record Increment(double square, double mean, double error, double massError, int branches) {}

    RayleighQuotient(Spline f, DepthMesh mesh, OneStepLaws steps) {
        this.f = f;
        space = f.space();
        this.mesh = mesh;
        this.steps = steps;
    }

    /** The absolute quotient less its error; 0 if it cannot be had. */
    double lowerBound() {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i + 2 < space.cells(); i++) parts.add(new Part(space.edge(i), space.edge(i + 1)));
        integrate(parts, FIRST_TOLERANCE);
        Part sum = sum(parts);
        double gap = gap(sum);
        double tolerance = Math.min(FIRST_TOLERANCE, Math.max(ROUNDING, Accuracy.SHARE_OF_GAP * gap));
        if (sum.stepError > TOLERANCE * gap * sum.square) integrate(parts, tolerance);
        for (int round = 0; round < MOST_ROUNDS && work < MOST_WORK; round++) {
            sum = sum(parts);
            double allowed = Math.max(TOLERANCE * gap(sum) * sum.square, sum.stepError);
            if (!(error(sum, sum) > allowed)) break;
            List<Part> kept = new ArrayList<>();
            List<Part> halves = new ArrayList<>();
            for (Part part : parts) {
                if (error(part, sum) > 2 * allowed / parts.size()) {
                    halves.add(new Part(part.from, part.from / 2 + part.to / 2));
                    halves.add(new Part(part.from / 2 + part.to / 2, part.to));
                } else kept.add(part);
            }
            integrate(halves, tolerance);
            kept.addAll(halves);
            parts = kept;
        }
        sum = sum(parts);
        double variance = sum.square - sum.mean * sum.mean;

        double bound = Math.abs(1 - sum.energy / variance)
                - (error(sum, sum) + sum.stepError + Math.abs(sum.energy - sum.oneSided)) / variance
                - ROUNDING;
        return variance > LEAST_VARIANCE * sum.square && bound > 0 ? Math.min(bound, 1) : 0;
    }

    private static double gap(Part sum) {
        return Math.max(1 - Math.abs(1 - sum.energy / sum.square), 0);
    }

    private static double error(Part part, Part sum) {
        return part.energyError + 3 * part.squareError * sum.energy / sum.square;
    }

    private static Part sum(List<Part> parts) {
        Part sum = new Part(0, 0);
        for (Part part : parts) {
            sum.energy += part.energy;
            sum.oneSided += part.oneSided;
            sum.energyError += part.energyError;
            sum.stepError += part.stepError;
            sum.mean += part.mean;
            sum.square += part.square;
            sum.squareError += part.squareError;
        }
        return sum;
    }

    private void integrate(List<Part> parts, double tolerance) {
        double[] x = new double[parts.size() * NODES];
        for (int i = 0; i < parts.size(); i++) {
            System.arraycopy(Panel.positions(parts.get(i).from, parts.get(i).to), 1, x, i * NODES, NODES);
        }
        double[] logDensity = mesh.logDensities(x);
        List<Increment> increments = steps.read(x, new Accuracy(tolerance, mesh), this::increment);
        double[] energy = new double[Panel.WIDTH];
        double[] first = new double[Panel.WIDTH];
        double[] second = new double[Panel.WIDTH];
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            part.stepError = part.oneSided = 0;
            for (int j = 1; j <= NODES; j++) {
                int node = i * NODES + j - 1;
                double mass = Math.exp(logDensity[node]) * (part.to - part.from) / 2;
                Increment increment = increments.get(node);
                work += increment.branches();
                double value = f.at(x[node]);
                energy[j] = mass > 0 ? mass * increment.square() : 0;
                first[j] = mass * value;
                second[j] = first[j] * value;
                if (mass > 0) part.oneSided -= Panel.weight(j) * first[j] * increment.mean();
                if (mass > 0) part.stepError += Panel.weight(j) * mass * (increment.error() + increment.massError());
            }
            part.energy = Panel.integral(energy, 0);
            part.energyError = Panel.error(energy, 0);
            part.mean = Panel.integral(first, 0);
            part.square = Panel.integral(second, 0);
            part.squareError = Panel.error(second, 0);
        }
    }

    /** ½ E (f(X₁) − f(x))²; a move out of the mesh, where f is 0, also stands for the move back in. */
    private Increment increment(OneStepLaw stepLaw) {
        double x = stepLaw.x();
        double here = f.at(x);
        double[] integrand = new double[Panel.WIDTH];
        double sum = 0;
        double mean = 0;
        double error = 0;
        double largest = here * here;
        for (MeasurePiece piece : Galerkin.fittedMoves(stepLaw, space)) {
            double share = space.isTail(space.cellOf(x + piece.shift[NODES / 2])) ? 1 : 0.5;
            f.atNodes(x, piece.shift, integrand);
            // The errors of the one-step law are already weighted by π(x) / π(y).
            double edge = Math.max(Math.abs(integrand[1]), Math.abs(integrand[NODES]));
            double magnified = Math.max(0, mesh.logPeak(x + piece.from(), x + piece.to()) - mesh.logAt(x));
            largest = Math.max(largest, edge * edge * Math.exp(-magnified));
            for (int j = 1; j <= NODES; j++) {
                mean += Panel.weight(j) * piece.mass[j] * (integrand[j] - here);
                integrand[j] = share * piece.mass[j] * (integrand[j] - here) * (integrand[j] - here);
            }
            sum += Panel.integral(integrand, 0);
            error += Panel.error(integrand, 0);
        }
        return new Increment(
                sum,
                mean,
                error,
                2 * largest * stepLaw.massError(),
                stepLaw.branches().size());
    }
}
