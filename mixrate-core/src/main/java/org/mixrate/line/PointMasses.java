package org.mixrate.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Atom;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;

/** The single points on which an update lands with positive probability, so that its law has no density. */
final class PointMasses {
    private static final Accuracy ACCURACY = new Accuracy(1e-11);
    private static final double[] QUANTILES = {0.001, 0.13, 0.47, 0.83, 0.999};

    /** Steps from a point and from just beside it differ if W1 exceeds this many interquartile ranges, by judgement. */
    private static final double LEAST_JUMP = 1e-3;

    /** The secant across a jump is huge, and its error is subtracted, so it needs few digits. */
    private static final double SECANT_TOLERANCE = 1e-3;

    private final List<Double> points = new ArrayList<>();
    /** The first of those points at which the step is discontinuous in the state. */
    final OptionalDouble jump;

    PointMasses(LineChain chain, Discontinuities discontinuities) {
        for (int i = 0; i < QUANTILES.length && !chain.hasTarget(); i++) {
            OneStepLaw stepLaw = chain.steps().stepLaw(chain.survey().law().quantile(QUANTILES[i]), ACCURACY);
            for (Atom atom : stepLaw.atoms()) {
                if (atom.mass() > 0) points.add(stepLaw.x() + atom.shift());
            }
        }
        jump = Arrays.stream(chain.survey().walls())
                .filter(wall -> {
                    double offset = discontinuities.hair(wall);
                    return points.stream().anyMatch(point -> Math.abs(point - wall) < offset)
                            && (differs(chain, wall, wall - offset) || differs(chain, wall, wall + offset));
                })
                .findFirst();
    }

    private static boolean differs(LineChain chain, double wall, double beside) {
        if (!chain.survey().contains(beside)) return false;
        OneStepLaw there = chain.steps().stepLaw(beside, ACCURACY);
        Variation apart = OneStepLaw.secant(chain.steps().stepLaw(wall, ACCURACY), there, wall, Weighting.NONE)
                .variation(new Accuracy(SECANT_TOLERANCE));
        return (apart.total() - apart.error()) * Math.abs(beside - wall)
                > LEAST_JUMP * chain.survey().law().spread();
    }

    boolean exist() {
        return !points.isEmpty();
    }

    /** Why the chain cannot be analysed, if one of those points is a jump of its step. */
    Optional<Reason> limitation() {
        return jump.stream().mapToObj(LineChainReason.ATOM_AT_DISCONTINUITY::of).findAny();
    }
}
