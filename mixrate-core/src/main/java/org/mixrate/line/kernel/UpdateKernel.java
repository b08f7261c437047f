package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.mixrate.chain.Update;
import org.mixrate.math.Panel;
import org.mixrate.math.Pool;
import org.mixrate.math.Rounding;
import org.mixrate.math.Vectors;

/**
 * The kernel of a written update. One continuous draw, the inner one, gets the quadrature that a sampler's noise gets;
 * discrete draws are summed over; a second continuous draw gets adaptive Gauss panels, and more get fixed points.
 */
public final class UpdateKernel implements LineKernel {
    private final Update update;
    private final int inner;
    private final Outer outer;
    private final double[][] cuts;
    private final Pool<DrawQuadrature[]> pool = new Pool<>(this::quadratures);

    /** How the continuous draws other than the inner one are integrated out. */
    public sealed interface Outer {
        /** The one other continuous draw, by its index, and whether it may swap roles where it spreads the step more. */
        record Adaptive(int draw, boolean swappable) implements Outer {}

        /** A quadrature rule, whose weights add up to 1. */
        record Points(List<Point> points) implements Outer {
            public static Points single(double[] scores) {
                return new Points(List.of(new Point(scores, 1)));
            }
        }

        /** A set of scores, with an entry for every draw. */
        @SuppressWarnings("ArrayRecordComponent")
        record Point(double[] scores, double weight) {}
    }

    /** {@code inner} is −1 if no draw is continuous. {@code cuts} has, for each draw, scores at which its panels end. */
    public UpdateKernel(Update update, int inner, Outer outer, double[][] cuts) {
        this.cuts = cuts;
        this.update = update;
        this.inner = inner;
        this.outer = outer;
    }

    /** The kernel of an update whose every step fails. */
    public static LineKernel unresolved() {
        double unknown = Double.POSITIVE_INFINITY;
        return (x, accuracy) -> Arrays.stream(x)
                .mapToObj(from ->
                        new OneStepLaw(from, 0, 1, 0, List.of(), List.of(), unknown, unknown, BranchLayout.MIXTURE))
                .toArray(OneStepLaw[]::new);
    }

    private DrawQuadrature[] quadratures() {
        return outer instanceof Outer.Adaptive adaptive && adaptive.swappable()
                ? new DrawQuadrature[] {quadrature(inner), quadrature(adaptive.draw())}
                : new DrawQuadrature[] {quadrature(inner)};
    }

    private DrawQuadrature quadrature(int draw) {
        return new DrawQuadrature(update, draw, draw < 0 ? new double[0] : cuts[draw]);
    }

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        DrawQuadrature[] quadratures = pool.take();
        OneStepLaw[] stepLaws = new OneStepLaw[x.length];
        for (int i = 0; i < x.length; i++) {
            boolean swapped = quadratures.length > 1 && quadratures[1].spread(x[i]) > 1.5 * quadratures[0].spread(x[i]);
            boolean wraps = update.support().circular();
            OneStepLaw stepLaw =
                    at(x[i], wraps ? Wrapping.unrolled(accuracy) : accuracy, quadratures[swapped ? 1 : 0], swapped);
            stepLaws[i] = wraps ? Wrapping.wrapped(Wrapping.cut(stepLaw)) : stepLaw;
        }
        pool.release(quadratures);
        return stepLaws;
    }

    /** What {@code reading} makes of the step from x, given each set of scores for the outer draws. */
    public <T> List<T> given(double x, List<double[]> scores, Accuracy accuracy, Function<OneStepLaw, T> reading) {
        DrawQuadrature[] quadratures = pool.take();
        List<T> read = new ArrayList<>();
        for (double[] set : scores) {
            Optional<List<List<DrawQuadrature.Case>>> groups =
                    quadratures[0].integrate(x, List.of(set), new double[] {1}, accuracy);
            read.add(reading.apply(
                    groups.isPresent() ? sum(x, groups.get().get(0), 0) : sum(x, List.of(), Double.POSITIVE_INFINITY)));
        }
        pool.release(quadratures);
        return read;
    }

    private OneStepLaw at(double x, Accuracy accuracy, DrawQuadrature quadrature, boolean swapped) {
        List<DrawQuadrature.Case> cases = new ArrayList<>();
        double error;
        if (outer instanceof Outer.Points rule) {
            Optional<List<List<DrawQuadrature.Case>>> groups = quadrature.integrate(
                    x,
                    rule.points().stream().map(Outer.Point::scores).toList(),
                    Vectors.of(rule.points(), Outer.Point::weight),
                    accuracy);
            groups.ifPresent(all -> all.forEach(cases::addAll));
            error = groups.isPresent() ? 0 : Double.POSITIVE_INFINITY;
        } else {
            int draw = swapped ? inner : ((Outer.Adaptive) outer).draw();
            error = new OuterPanels(quadrature, update.draws().size(), draw, x, accuracy).integrate(cuts[draw], cases);
        }
        return sum(x, cases, error);
    }

    /** Moves that do not spread are atoms, and one that stays at x is the rejection. */
    private OneStepLaw sum(double x, List<DrawQuadrature.Case> cases, double outerError) {
        List<Branch> branches = new ArrayList<>();
        Map<Double, Atom> atoms = new TreeMap<>();
        double error = outerError;
        double massError = outerError;
        double total = 0;
        for (StartingPoint origin : cases) {
            error += origin.errorInW();
            massError += origin.massError;
            total += origin.accepted;
            for (Atom atom : origin.atoms) atoms.merge(atom.shift() + 0.0, atom, Atom::plus);
            for (Branch branch : origin.branches) {
                if (Panel.absoluteIntegral(branch.stretch, 0) > 0) branches.add(branch);
                else atoms.merge(branch.shift[1] + 0.0, branch.asAtom(), Atom::plus);
            }
        }
        Atom stay = atoms.getOrDefault(0.0, new Atom(0, 0, 0, 0));
        // A draw that happens to land on x stays put, but does not follow x as a rejection does.
        boolean follows = Math.abs(stay.flow() - stay.mass()) <= Rounding.SAME * stay.mass();
        if (follows) atoms.remove(0.0);
        double rejection = follows ? stay.mass() : 0;
        double acceptance = Math.min(1, total - rejection);
        massError = Math.max(massError, Math.abs(1 - total));
        if (!(error + massError < Double.POSITIVE_INFINITY)) error = massError = Double.POSITIVE_INFINITY;
        error += massError + unresolvedCancellation(atoms);
        return new OneStepLaw(
                x,
                rejection,
                acceptance,
                Math.log(acceptance),
                branches,
                List.copyOf(atoms.values()),
                error,
                massError,
                BranchLayout.MIXTURE);
    }

    /** Atoms at the nodes of an outer draw stand for a density, in which flows of opposite sign might cancel. */
    private double unresolvedCancellation(Map<Double, Atom> atoms) {
        if (atoms.size() < Panel.NODES
                || (outer instanceof Outer.Points rule && rule.points().size() == 1)) return 0;
        double up = 0;
        double down = 0;
        for (Atom atom : atoms.values()) {
            up += Math.max(0, atom.flow());
            down += Math.max(0, -atom.flow());
        }
        return 2 * Math.min(up, down);
    }
}
