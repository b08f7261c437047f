package org.mixrate.line.evolution;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;

/** The law of a chain after any number of steps from one start, on one mesh. Serves one thread. */
public final class Evolution {
    private final MatrixIterates iterates;
    private final LawDistance toTarget;
    private final Optional<LawDistance> toLimit;
    private final double bias;
    private final Map<Long, double[]> readings = new HashMap<>();

    /**
     * What the distance is measured to.
     *
     * @param target empty if it is the chain's own stationary law
     * @param biased whether the chain converges to another law than the target
     */
    public record Reference(Optional<PiecewiseLaw> target, boolean biased, boolean circular) {}

    private Evolution(TransferOperator transfer, Reference reference, DMatrixRMaj change, double[] start, double atom) {
        iterates = new MatrixIterates(change, start);
        boolean needsLimit = reference.biased || reference.target.isEmpty();
        double[] limit = needsLimit ? transfer.stationary() : new double[0];
        Optional<LawDistance> own = needsLimit
                ? Optional.of(new LawDistance(transfer, transfer.law(limit), limit, atom, reference.circular))
                : Optional.empty();
        toTarget = reference
                .target
                .map(law -> new LawDistance(transfer, law, transfer.project(law, x -> 1), atom, reference.circular))
                .orElseGet(own::orElseThrow);
        toLimit = reference.biased ? own : Optional.empty();
        if (reference.biased) toTarget.read(Arrays.copyOf(limit, limit.length + 1));
        bias = reference.biased ? toTarget.distance() : 0;
    }

    /**
     * Starts at the point of the given step, an edge of the mesh. The mass that stays there is kept as an exact atom.
     */
    public static Evolution fromPoint(TransferOperator transfer, Reference reference, OneStepLaw firstStep) {
        DMatrixRMaj change = withRoomForAtom(transfer);
        int atom = change.numRows - 1;
        double[] leaving = transfer.project(firstStep);
        for (int i = 0; i < atom; i++) {
            change.set(i, atom, leaving[i]);
            change.add(atom, atom, -leaving[i]);
        }
        double[] start = new double[atom + 1];
        start[atom] = 1;
        return new Evolution(transfer, reference, change, start, firstStep.x());
    }

    public static Evolution fromLaw(TransferOperator transfer, Reference reference, PiecewiseLaw law) {
        double[] masses = transfer.project(law, x -> 1);
        return new Evolution(
                transfer, reference, withRoomForAtom(transfer), Arrays.copyOf(masses, masses.length + 1), Double.NaN);
    }

    private static DMatrixRMaj withRoomForAtom(TransferOperator transfer) {
        DMatrixRMaj change = transfer.change();
        DMatrixRMaj larger = new DMatrixRMaj(change.numRows + 1, change.numRows + 1);
        CommonOps_DDRM.insert(change, larger, 0, 0);
        return larger;
    }

    /** W1 to the target. */
    public double distance(long step) {
        return reading(step)[0];
    }

    public double totalVariation(long step) {
        return reading(step)[1];
    }

    private double[] reading(long step) {
        return readings.computeIfAbsent(step, key -> {
            toTarget.read(iterates.at(step));
            return new double[] {toTarget.distance(), toTarget.totalVariation()};
        });
    }

    /** W1 to the law that the chain converges to. */
    public double distanceToLimit(long step) {
        if (toLimit.isEmpty()) return distance(step);
        toLimit.get().read(iterates.at(step));
        return toLimit.get().distance();
    }

    /** W1 from that law to the target. */
    public double bias() {
        return bias;
    }
}
