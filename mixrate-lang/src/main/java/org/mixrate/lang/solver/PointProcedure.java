package org.mixrate.lang.solver;

import java.util.stream.Stream;
import org.mixrate.lang.tape.Procedure;

/** A procedure that is right to rounding, so that each point can be worked out alone. */
public interface PointProcedure extends Procedure {

    Solution at(double[] point);

    @Override
    default Solution[] solve(double[][] points, int together, boolean slopes) {
        return Stream.of(points).map(this::at).toArray(Solution[]::new);
    }
}
