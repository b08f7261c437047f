package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Panel;
import org.mixrate.math.Statistics;

/** Turns a step that was taken along the line into one on the circle. */
final class Wrapping {
    /** A move that is longer counts as an error. */
    static final int MOST_TURNS = 150;

    private Wrapping() {}

    /** The accuracy that the step along the line needs, so that the wrapped step has the given one. */
    static Accuracy unrolled(Accuracy accuracy) {
        return accuracy.weighting() == Weighting.NONE
                ? accuracy
                : new Accuracy(accuracy.tolerance(), new Unrolled(accuracy.weighting()));
    }

    /** The same step, with its branches cut at each seam, which is an odd multiple of π. */
    static OneStepLaw cut(OneStepLaw stepLaw) {
        List<Branch> parts = new ArrayList<>();
        double lostMass = 0;
        double lostChange = 0;
        for (Branch branch : stepLaw.branches()) {
            if (Math.max(-branch.from(), branch.to()) <= 2 * Math.PI * MOST_TURNS) {
                cut(branch, stepLaw.x(), parts);
                continue;
            }
            lostMass += Panel.integral(branch.mass, 0);
            lostChange += Panel.absoluteIntegral(branch.flow, 0) + Math.PI * Panel.absoluteIntegral(branch.source, 0);
        }
        return new OneStepLaw(
                stepLaw.x(),
                stepLaw.rejection(),
                stepLaw.acceptance(),
                stepLaw.logAcceptance(),
                parts,
                stepLaw.atoms(),
                stepLaw.error() + lostChange + lostMass,
                stepLaw.massError() + lostMass,
                stepLaw.shape());
    }

    private static void cut(Branch branch, double x, List<Branch> parts) {
        double seam = turns(x + branch.from()) + Math.PI - x;
        if (seam >= branch.to()) {
            parts.add(branch);
            return;
        }
        ChebyshevSeries shift = ChebyshevSeries.of(branch.shift);
        double u = -1;
        for (double from = branch.from(); from < branch.to(); seam += 2 * Math.PI) {
            if (seam <= from) continue;
            double to = Math.min(seam, branch.to());
            double end = to == branch.to() ? 1 : shift.solve(to, u, 1);
            Branch part = branch.between(u, end);
            part.shift[0] = from;
            part.shift[Panel.LAST] = to;
            parts.add(part);
            from = to;
            u = end;
        }
    }

    /** For a step of which no branch straddles a seam. */
    static OneStepLaw wrapped(OneStepLaw stepLaw) {
        List<Branch> branches = new ArrayList<>();
        for (Branch branch : stepLaw.branches()) {
            double turns = turns(stepLaw.x() + branch.shift[Panel.NODES / 2]);
            double[] shift = Statistics.less(branch.shift, turns);
            branches.add(new Branch(shift, branch.stretch, branch.mass, branch.flow, branch.source));
        }
        List<Atom> atoms = new ArrayList<>();
        for (Atom atom : stepLaw.atoms()) {
            atoms.add(new Atom(
                    atom.shift() - turns(stepLaw.x() + atom.shift()), atom.mass(), atom.flow(), atom.source()));
        }
        return stepLaw.with(branches, atoms, 0, BranchLayout.CIRCLE);
    }

    private static double turns(double angle) {
        return 2 * Math.PI * Math.rint(angle / (2 * Math.PI));
    }

    /** A weight on the circle, repeated along the line. */
    private record Unrolled(Weighting weighting) implements Weighting {
        @Override
        public double logAt(double x) {
            return weighting.logAt(x - turns(x));
        }

        @Override
        public boolean meetsDerivative() {
            return weighting.meetsDerivative();
        }

        @Override
        public double logPeak(double from, double to) {
            if (!(to - from < 2 * Math.PI)) return weighting.logPeak(-Math.PI, Math.PI);
            double start = from - turns(from);
            double end = start + (to - from);
            double peak = weighting.logPeak(start, Math.min(end, Math.PI));
            return end <= Math.PI ? peak : Math.max(peak, weighting.logPeak(-Math.PI, end - 2 * Math.PI));
        }
    }
}
