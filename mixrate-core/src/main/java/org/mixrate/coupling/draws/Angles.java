package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** Draws of an angle, with its cosine and sine as two more outputs. */
public record Angles(Sample.Draws angles) implements Sample.Draws {

    /** The mean of the angle itself would depend on where the circle is cut, so it is left out. */
    public static Sample of(Sample plain) {
        if (plain.summary().isEmpty()) return plain;
        Angles draws = new Angles(plain.draws());
        Summaries summaries = Summaries.of(draws);
        Sample.Summary x = plain.summary().get(0);
        List<Sample.Summary> rows =
                List.of(x.withoutMoments(1), summaries.of("cos_x", draws, 1), summaries.of("sin_x", draws, 2));
        List<Reason> notes = new ArrayList<>(plain.caveats());
        notes.add(DrawsReason.ANGLE_HAS_NO_MEAN.of());
        return new Sample(
                draws,
                rows,
                plain.sampler(),
                plain.step(),
                plain.mass(),
                plain.acceptance(),
                plain.divergences(),
                plain.doubts(),
                plain.partial(),
                notes,
                plain.passed());
    }

    @Override
    public int count() {
        return angles.count();
    }

    @Override
    public int chains() {
        return angles.chains();
    }

    @Override
    public int first(int chain) {
        return angles.first(chain);
    }

    @Override
    public double value(int draw, int output) {
        double x = angles.value(draw, 0);
        return output == 0 ? x : output == 1 ? Math.cos(x) : Math.sin(x);
    }

    @Override
    public double logDensity(int draw) {
        return angles.logDensity(draw);
    }

    @Override
    public double acceptance(int draw) {
        return angles.acceptance(draw);
    }

    @Override
    public boolean hasDensity() {
        return angles.hasDensity();
    }

    @Override
    public Optional<Sample.Trajectory> trajectory(int draw) {
        return angles.trajectory(draw);
    }

    @Override
    public int warmup() {
        return angles.warmup();
    }
}
