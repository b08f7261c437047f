package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.Panel;

/**
 * One step from x: the law P(x, ·), and with it the derivative K(x, ·).
 *
 * @param rejection the probability of staying at x, which is an atom of both
 * @param acceptance 1 − rejection, to relative accuracy where it is small
 * @param logAcceptance its log, roughly, even where it is far too small to be computed
 * @param error the estimated error in W, or in W_g for the weight that it was computed for; +∞ if it failed
 * @param massError the estimated error in the probabilities alone
 */
public record OneStepLaw(
        double x,
        double rejection,
        double acceptance,
        double logAcceptance,
        List<Branch> branches,
        List<Atom> atoms,
        double error,
        double massError,
        BranchLayout shape) {

    /** A law whose K is the secant (F_a − F_b) / (b − a), so that its W is 1 − κ(a, b). Only its K is defined. */
    public static OneStepLaw secant(OneStepLaw a, OneStepLaw b, double x, Weighting weighting) {
        return secant(a, b, 1 / a.along(b.x - a.x), x, weighting);
    }

    private static OneStepLaw secant(OneStepLaw a, OneStepLaw b, double scale, double x, Weighting weighting) {
        List<Branch> branches = new ArrayList<>();
        List<Atom> atoms = new ArrayList<>();
        double error = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            OneStepLaw end = sign < 0 ? a : b;
            double factor = sign * scale;
            for (Branch branch : end.branches) branches.add(branch.massAsSource(end.x - x, factor));
            for (Atom atom : end.atoms) atoms.add(new Atom(atom.shift() + (end.x - x), 0, 0, factor * atom.mass()));
            atoms.add(new Atom(end.x - x, 0, 0, factor * end.rejection));
            double magnification = Math.exp(weighting.logAt(end.x) - weighting.logAt(x));
            error += end.massError * magnification * (1 + end.reach() * Math.abs(scale));
        }
        return new OneStepLaw(x, 0, 0, 0, branches, atoms, error, 0, b.shape);
    }

    /** A law whose W is the distance W1(δₓ, law). Only its K is defined. */
    public static OneStepLaw towards(PiecewiseLaw law, double x, boolean circular) {
        List<Branch> branches = new ArrayList<>();
        double[] none = new double[Panel.WIDTH];
        for (PiecewiseLaw.Part part : law.parts()) {
            double[] stretch = Panel.constant((part.to - part.from) / 2);
            branches.add(new Branch(Panel.positions(part.from - x, part.to - x), stretch, none, none, part.mass));
        }
        return new OneStepLaw(
                x, 0, 0, 0, branches, List.of(), 0, 0, circular ? BranchLayout.CIRCLE : BranchLayout.PLAIN);
    }

    /** A law whose W is the mean length of this step, W1(δₓ, m_x). Only its K is defined. */
    public OneStepLaw jump() {
        return secant(new OneStepLaw(x, 1, 0, 0, List.of(), List.of(), 0, 0, shape), this, 1, x, Weighting.NONE);
    }

    /** A law whose W is the W1 distance between the moves X₁ − x of this step and of another. Only its K is defined. */
    public OneStepLaw movesLess(OneStepLaw other) {
        OneStepLaw moved = new OneStepLaw(
                x, other.rejection, 0, 0, other.branches, other.atoms, other.error, other.massError, other.shape);
        return secant(moved, this, 1, x, Weighting.NONE);
    }

    /** Whether its probabilities are known well enough to be of any use. */
    public boolean isResolved() {
        return massError < Accuracy.UNRESOLVED;
    }

    /** The length of the longest move that was kept. */
    public double reach() {
        return Math.max(-lowest(), highest());
    }

    /** The lowest shift that was kept, or 0. */
    public double lowest() {
        double lowest = 0;
        for (Branch branch : branches) lowest = Math.min(lowest, branch.from());
        for (Atom atom : atoms) lowest = Math.min(lowest, atom.shift());
        return lowest;
    }

    /** The highest shift that was kept, or 0. */
    public double highest() {
        double highest = 0;
        for (Branch branch : branches) highest = Math.max(highest, branch.to());
        for (Atom atom : atoms) highest = Math.max(highest, atom.shift());
        return highest;
    }

    /**
     * The sd of the accepted moves, divided by their probability: for a random walk of any length, about its step. It is
     * read from the mean absolute deviation, as for a normal, so that a heavy tail does not decide it.
     */
    public double spread() {
        double mean = moment(1) / acceptance;
        return Math.sqrt(Math.PI / 2) * expect(move -> Math.abs(move - mean)) / acceptance / acceptance;
    }

    /** E (X₁ − x)ᵖ, for p = 1 or 2. */
    public double moment(int power) {
        return expect(move -> power == 2 ? move * move : move);
    }

    /** The integral of a function of the move, over the moves that are accepted. */
    public double expect(DoubleUnaryOperator function) {
        double sum = 0;
        for (Branch branch : branches) {
            for (int j = 1; j <= Panel.NODES; j++)
                sum += Panel.weight(j) * branch.mass[j] * function.applyAsDouble(along(branch.shift[j]));
        }
        for (Atom atom : atoms) sum += atom.mass() * function.applyAsDouble(atom.shift());
        return sum;
    }

    /** The derivative in x of the mean of the next state: K(x, ℝ). */
    public double meanSlope() {
        double slope = rejection;
        for (Branch branch : branches) {
            for (int j = 1; j <= Panel.NODES; j++)
                slope += Panel.weight(j) * (branch.flow[j] + branch.source[j] * branch.shift[j]);
        }
        for (Atom atom : atoms) slope += atom.flow() + atom.source() * atom.shift();
        return slope;
    }

    /** A shift as a move: on the circle, the shorter way round. */
    private double along(double shift) {
        return shape == BranchLayout.CIRCLE ? Math.IEEEremainder(shift, 2 * Math.PI) : shift;
    }

    /** The same step with other branches and atoms, and more error in W. */
    OneStepLaw with(List<Branch> otherBranches, List<Atom> otherAtoms, double moreError, BranchLayout otherShape) {
        return new OneStepLaw(
                x,
                rejection,
                acceptance,
                logAcceptance,
                otherBranches,
                otherAtoms,
                error + moreError,
                massError,
                otherShape);
    }

    /** P(x, ·) without the rejection atom. */
    public List<MeasurePiece> moves() {
        List<MeasurePiece> pieces = new ArrayList<>();
        for (Branch branch : branches) pieces.add(new MeasurePiece(branch.shift, branch.mass));
        for (Atom atom : atoms) {
            if (atom.mass() > 0) pieces.add(MeasurePiece.point(atom.shift(), atom.mass()));
        }
        return pieces;
    }

    /** |K|(x, ·) without the rejection atom; on the circle, less the constant that makes it least. */
    public Variation variation(Accuracy accuracy) {
        if (!(error < Double.POSITIVE_INFINITY)) return Variation.FAILED;
        Optional<Variation> simple =
                shape == BranchLayout.MIXTURE ? BranchProjection.withoutCancelling(this, accuracy) : Optional.empty();
        if (simple.isPresent()) return simple.get();
        return superposition(accuracy).variation();
    }

    /** K(x, ·) without the rejection atom. */
    public Derivative derivative(Accuracy accuracy) {
        return error < Double.POSITIVE_INFINITY ? superposition(accuracy).derivative() : Derivative.FAILED;
    }

    private Superposition superposition(Accuracy accuracy) {
        boolean crowded = shape != BranchLayout.PLAIN && branches.size() > 40;
        return new Superposition(crowded ? new BranchProjection(this, accuracy).projected() : this, accuracy);
    }
}
