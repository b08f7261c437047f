package org.mixrate.line.power;

import static org.mixrate.line.power.Elements.ORDER;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.line.kernel.Atom;
import org.mixrate.line.kernel.BranchLayout;
import org.mixrate.line.kernel.Derivative;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.SignedMeasure;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;

/** The signed measure K(x, ·), cut at the edges of a mesh. */
final class MeshRow {
    final OneStepLaw stepLaw;
    final double x;
    final Derivative derivative;

    private final Elements mesh;
    private final List<Part> inside = new ArrayList<>();
    private final List<SignedMeasure> outside = new ArrayList<>();

    /** For each cell, the integrals of its polynomials against k. */
    private final double[][] moments;

    private record Part(int cell, SignedMeasure measure) {}

    MeshRow(Elements mesh, OneStepLaw stepLaw, Derivative derivative) {
        this.mesh = mesh;
        this.stepLaw = stepLaw;
        this.derivative = derivative;
        x = stepLaw.x();
        moments = new double[mesh.cells()][ORDER];
        double level = stepLaw.shape() == BranchLayout.CIRCLE ? total() / (2 * Math.PI) : 0;
        double from = 0;
        double to = 0;
        for (SignedMeasure measure : derivative.densities()) {
            cut(level == 0 ? measure : measure.less(level));
            from = Math.min(from, measure.from());
            to = Math.max(to, measure.to());
        }
        // An approximation of k may have mass beyond the step's reach, so k's zeros there are parts too.
        double lowest = mesh.edge(0) - x;
        double highest = mesh.edge(mesh.cells()) - x;
        if (lowest < from) cut(SignedMeasure.flat(lowest, Math.min(from, highest), 0));
        if (highest > to) cut(SignedMeasure.flat(Math.max(to, lowest), highest, 0));
    }

    /** On the circle a derivative has mean 0, so any constant may be taken from k. The one taken leaves a total of 0. */
    private double total() {
        double total = stepLaw.rejection();
        for (SignedMeasure measure : derivative.densities()) total += Panel.integral(measure.signed(), 0);
        for (Atom atom : derivative.atoms()) total += atom.flow();
        return total;
    }

    private void cut(SignedMeasure measure) {
        DoubleList cuts = new DoubleList();
        int lowest = mesh.cellOf(x + measure.from());
        while (lowest < mesh.cells() && mesh.edge(lowest + 1) - x <= measure.from()) lowest++;
        for (int i = lowest + 1; i <= mesh.cells() && mesh.edge(i) - x < measure.to(); i++) cuts.add(mesh.edge(i) - x);
        int cell = lowest;
        double[] basis = new double[ORDER];
        for (SignedMeasure part : measure.cutAt(cuts.toArray())) {
            if (mesh.has(cell)) {
                inside.add(new Part(cell, part));
                for (int j = 1; j <= Panel.NODES; j++) {
                    if (part.signed()[j] == 0) continue;
                    Elements.bernstein(mesh.coordinate(cell, x, part.shift()[j]), basis);
                    for (int k = 0; k < ORDER; k++) moments[cell][k] += Panel.weight(j) * part.signed()[j] * basis[k];
                }
            } else outside.add(part);
            cell++;
        }
    }

    /** (KB)(x): the integral of each basis function, with the atoms. */
    double[] image() {
        double[] image = new double[mesh.size()];
        for (int cell = 0; cell < mesh.cells(); cell++) {
            for (int k = 0; k < ORDER; k++) image[mesh.first(cell) + k] += moments[cell][k];
        }
        addAtom(0, stepLaw.rejection(), image);
        for (Atom atom : derivative.atoms()) addAtom(atom.shift(), atom.flow(), image);
        return image;
    }

    private void addAtom(double shift, double mass, double[] image) {
        int cell = mesh.cellOf(x + shift);
        if (!mesh.has(cell)) return;
        double[] basis = Elements.bernstein(ORDER, mesh.coordinate(cell, x, shift));
        for (int k = 0; k < ORDER; k++) image[mesh.first(cell) + k] += mass * basis[k];
    }

    /** The absolute mass of the atoms, without the rejection. */
    double movingMass() {
        double mass = 0;
        for (Atom atom : derivative.atoms()) mass += Math.abs(atom.flow());
        return mass;
    }

    /** The density on the mesh that is nearest to k. */
    double[] density() {
        return mesh.density(moments);
    }

    /** For each cell, an upper bound on ∫ |k − density| dz. */
    double[] distances(double[] density) {
        double[] distances = new double[mesh.cells()];
        for (Part part : inside) distances[part.cell()] += Panel.integral(miss(part, density), 0);
        return distances;
    }

    /** A measure on the mesh that is at least {@code factor} times the sum of |k − density| and a positive density. */
    List<MeasurePiece> onMesh(double[] density, double[] positive, double factor) {
        List<MeasurePiece> pieces = new ArrayList<>();
        for (Part part : inside) {
            double[] mass = miss(part, density);
            for (int j = 1; j <= Panel.NODES; j++) mass[j] = factor * (mass[j] + at(part, j, positive));
            pieces.add(new MeasurePiece(part.measure().shift(), mass, true));
        }
        return pieces;
    }

    /**
     * A smooth function that is at least |e|, for e = k − density. If e changes sign that is (e² / s + s) / 2, with s
     * its root mean square. Gauss's rule is exact for it, as it is not for |e|.
     */
    private double[] miss(Part part, double[] density) {
        double[] miss = new double[Panel.WIDTH];
        double squares = 0;
        boolean changesSign = false;
        for (int j = 0; j < Panel.WIDTH; j++) {
            miss[j] = part.measure().signed()[j] - at(part, j, density);
            squares += Panel.weight(j) * miss[j] * miss[j];
            changesSign |= (miss[j] < 0) != (miss[0] < 0);
        }
        double size = Math.sqrt(squares / 2);
        for (int j = 0; j < Panel.WIDTH; j++)
            miss[j] = changesSign && size > 0 ? (miss[j] * miss[j] / size + size) / 2 : Math.abs(miss[j]);
        return miss;
    }

    /** A density at one of a part's points, per unit of the part's own coordinate. */
    private double at(Part part, int index, double[] density) {
        double t = mesh.coordinate(part.cell(), x, part.measure().shift()[index]);
        return part.measure().stretch()[index] * Elements.densityAt(density, part.cell(), t);
    }

    /** |k| beyond the mesh. */
    List<MeasurePiece> beyond() {
        List<MeasurePiece> pieces = new ArrayList<>();
        for (SignedMeasure measure : outside) measure.addBySign(pieces, pieces, 0);
        return pieces;
    }
}
