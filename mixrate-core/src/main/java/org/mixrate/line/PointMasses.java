package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Atom;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.math.Numbers;

/** The single points on which a written update lands with positive probability, where its law is no density. */
final class PointMasses {
    private static final Accuracy ACCURACY = new Accuracy(1e-11);
    private static final double[] QUANTILES = {0.001, 0.13, 0.47, 0.83, 0.999};

    private final List<Double> points = new ArrayList<>();
    private final OptionalDouble jump;

    PointMasses(LineChain chain, Discontinuities walls) {
        for (int i = 0; i < QUANTILES.length && chain.sampler().isEmpty(); i++) {
            OneStepLaw stepLaw = chain.steps().stepLaw(chain.survey().law().quantile(QUANTILES[i]), ACCURACY);
            for (Atom atom : stepLaw.atoms()) {
                if (atom.mass() > 0) points.add(stepLaw.x() + atom.shift());
            }
        }
        OptionalDouble found = OptionalDouble.empty();
        for (double wall : chain.survey().walls()) {
            double hair = walls.hair(wall);
            boolean hit = false;
            for (double point : points) hit |= Math.abs(point - wall) < hair;
            if (hit && found.isEmpty() && (differs(chain, wall, wall - hair) || differs(chain, wall, wall + hair))) {
                found = OptionalDouble.of(wall);
            }
        }
        jump = found;
    }

    private static boolean differs(LineChain chain, double wall, double beside) {
        if (!chain.survey().contains(beside)) return false;
        OneStepLaw there = chain.steps().stepLaw(beside, ACCURACY);
        Variation apart = OneStepLaw.secant(chain.steps().stepLaw(wall, ACCURACY), there, wall, Weighting.NONE)
                .variation(new Accuracy(1e-3));
        return (apart.total() - apart.error()) * Math.abs(beside - wall)
                > 1e-3 * chain.survey().law().spread();
    }

    boolean exist() {
        return !points.isEmpty();
    }

    /** Why the chain cannot be analysed, if one of those points is a jump of its step. */
    Optional<String> limitation() {
        if (jump.isEmpty()) return Optional.empty();
        return Optional.of("the chain lands exactly on x = " + Numbers.text(jump.getAsDouble(), 12)
                + ", where its step jumps; only a jump that it cannot land on can be accounted for");
    }

    /** That point. */
    OptionalDouble jump() {
        return jump;
    }
}
