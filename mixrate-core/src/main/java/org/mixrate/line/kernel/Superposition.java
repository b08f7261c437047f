package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.NODES;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;
import org.mixrate.math.Rounding;

/**
 * Adds up the branches of a one-step law into the density k(x, z), and takes its absolute value.
 *
 * <p>k dz = flow du + G dz, where G(z) is the source above z for z > x, and minus the source below z for z < x. Each
 * side is accumulated from its own far end, so that a tail keeps its relative accuracy.
 */
final class Superposition {
    private static final long MOST_OVERLAPS = 200_000;

    /** A change of sign in k below this share of the tolerance is ignored, by judgement. */
    private static final double NOISE = 0.2;

    private final OneStepLaw stepLaw;
    private final Accuracy accuracy;
    private final double logWeightAtX;
    private final double[] cuts;
    private final double[] sourceAtCut;
    private final double[] flowAtCut;

    private final List<SignedMeasure> measures = new ArrayList<>();

    /** For each measure, the change of sign that is too small to cut it at; NaN if it is constant. */
    private final DoubleList noises = new DoubleList();

    private final double[] running = new double[Panel.WIDTH];
    private double error;

    Superposition(OneStepLaw stepLaw, Accuracy accuracy) {
        this.stepLaw = stepLaw;
        this.accuracy = accuracy;
        logWeightAtX = accuracy.weighting().logAt(stepLaw.x());
        cuts = distinctEnds(stepLaw);
        sourceAtCut = new double[cuts.length];
        flowAtCut = new double[cuts.length];
        error = stepLaw.error();
    }

    private static double[] distinctEnds(OneStepLaw stepLaw) {
        DoubleList ends = new DoubleList().add(0);
        for (Branch branch : stepLaw.branches()) ends.add(branch.from()).add(branch.to());
        for (Atom atom : stepLaw.atoms()) ends.add(atom.shift());
        if (stepLaw.shape() == BranchLayout.CIRCLE)
            ends.add(-Math.PI - stepLaw.x()).add(Math.PI - stepLaw.x());
        DoubleList distinct = new DoubleList();
        for (double end : ends.toSortedSet()) {
            if (distinct.size() == 0 || end - distinct.get(distinct.size() - 1) > Rounding.SAME * Math.abs(end)) {
                distinct.add(end);
            }
        }
        return distinct.toArray();
    }

    private int cutOf(double shift) {
        return DoubleList.rank(cuts, shift) - 1;
    }

    Variation variation() {
        if (hasTooManyOverlaps()) return Variation.FAILED;
        addUp();
        List<MeasurePiece> pieces = new ArrayList<>();
        if (stepLaw.shape() == BranchLayout.CIRCLE) {
            double level = SignedMeasure.median(measures, stepLaw.x(), accuracy.weighting());
            for (SignedMeasure measure : measures) measure.less(level).addBySign(pieces, pieces, 0);
        } else {
            for (int i = 0; i < measures.size(); i++) {
                SignedMeasure measure = measures.get(i);
                if (Double.isNaN(noises.get(i))) {
                    double mass = 2 * Math.abs(measure.signed()[1]);
                    if (mass != 0) pieces.add(MeasurePiece.flat(measure.from(), measure.to(), mass));
                } else measure.addBySign(pieces, pieces, noises.get(i));
            }
        }
        for (Atom atom : atoms()) pieces.add(MeasurePiece.point(atom.shift(), Math.abs(atom.flow())));
        return new Variation(pieces, error);
    }

    Derivative derivative() {
        if (hasTooManyOverlaps()) return Derivative.FAILED;
        addUp();
        return new Derivative(measures, atoms(), error);
    }

    private List<Atom> atoms() {
        List<Atom> atoms = new ArrayList<>();
        for (int i = 0; i < cuts.length; i++) {
            if (flowAtCut[i] != 0) atoms.add(new Atom(cuts[i], 0, flowAtCut[i], 0));
        }
        return atoms;
    }

    private void addUp() {
        List<List<Branch>> strips = strips();
        int pivot = cutOf(0);
        double below = 0;
        for (int i = 0; i < pivot; i++) {
            below += sourceAtCut[i];
            if (strips.get(i).isEmpty()) addGap(i, -below);
            for (Branch strip : strips.get(i)) below += add(strip, below, false);
        }
        double above = 0;
        for (int i = cuts.length - 2; i >= pivot; i--) {
            above += sourceAtCut[i + 1];
            List<Branch> parts = strips.get(i);
            if (parts.isEmpty()) addGap(i, above);
            for (int j = parts.size() - 1; j >= 0; j--) above += add(parts.get(j), above, true);
        }
    }

    /** The work of merging grows with the square of the branches, and a chaotic trajectory has thousands. */
    private boolean hasTooManyOverlaps() {
        if ((long) stepLaw.branches().size() * cuts.length <= MOST_OVERLAPS) return false;
        long overlaps = 0;
        for (Branch branch : stepLaw.branches()) overlaps += cutOf(branch.to()) - cutOf(branch.from());
        return overlaps > MOST_OVERLAPS;
    }

    /** For each interval between cuts, branches that tile it without overlap; none where no move lands. */
    private List<List<Branch>> strips() {
        List<List<Branch>> strips = new ArrayList<>(cuts.length);
        for (int i = 0; i < cuts.length; i++) strips.add(new ArrayList<>(1));
        boolean[] whole = new boolean[cuts.length];
        for (Atom atom : stepLaw.atoms()) {
            sourceAtCut[cutOf(atom.shift())] += atom.source();
            flowAtCut[cutOf(atom.shift())] += atom.flow();
        }
        for (Branch branch : stepLaw.branches()) {
            int first = cutOf(branch.from());
            int last = cutOf(branch.to());
            if (last <= first) {
                sourceAtCut[first] += Panel.integral(branch.source, 0);
                flowAtCut[first] += Panel.integral(branch.flow, 0);
            } else whole[first] = last == first + 1;
            for (int i = first; i < last; i++) strips.get(i).add(branch);
        }
        Overlap overlap = null;
        for (int i = 0; i + 1 < cuts.length; i++) {
            List<Branch> landing = strips.get(i);
            if (landing.isEmpty() || (landing.size() == 1 && whole[i])) continue;
            if (overlap == null) overlap = new Overlap(stepLaw.x(), accuracy);
            strips.set(i, overlap.merge(landing, cuts[i], cuts[i + 1]));
        }
        if (overlap != null) error += overlap.error();
        return strips;
    }

    private void addGap(int index, double height) {
        measures.add(SignedMeasure.flat(cuts[index], cuts[index + 1], height));
        noises.add(Double.NaN);
    }

    /** Adds k on one strip, given the source beyond it, and returns its own source. */
    private double add(Branch strip, double beyond, boolean rightOfPivot) {
        double own = Panel.integral(strip.source, 0);
        Panel.running(strip.source, own, running);
        double level = rightOfPivot ? beyond + own : -beyond;
        double[] k = new double[Panel.WIDTH];
        for (int j = 1; j <= NODES; j++) k[j] = strip.flow[j] + strip.stretch[j] * (level - running[j]);
        Panel.extrapolate(k);
        double magnification = accuracy.magnification(stepLaw.x(), logWeightAtX, strip.from(), strip.to());
        if (strip.stretch[1] != strip.stretch[NODES]) error += Panel.error(k, 0) * magnification;
        measures.add(new SignedMeasure(strip.shift, strip.stretch, k));
        noises.add(NOISE * accuracy.tolerance() / magnification);
        return own;
    }
}
