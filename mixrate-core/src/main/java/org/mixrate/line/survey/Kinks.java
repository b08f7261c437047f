package org.mixrate.line.survey;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;

/**
 * The breaks at which the log density is continuous, and smooth on each side right up to the break, as |y − x| is. A
 * sampler's step then has a limit from each side, which one point close by shows.
 */
public final class Kinks {

    public static final Kinks NONE = new Kinks(Map.of());

    /** Fewer cost little when they are treated as any other break. It affects only speed. */
    private static final int FEWEST = 12;

    /** Each side is read at three distances in this ratio, the farthest a small share of the marks' spacing. */
    private static final double RATIO = 0x1p10;

    private static final double NEAREST = 0x1p-27;

    /**
     * A smooth second derivative changes {@link #RATIO} times less between the nearer two than between the farther two.
     * With a tenth of that allowed, a term |x|ᵖ passes only if p is above 2⅔.
     */
    private static final double SETTLING = 10 / RATIO;

    /** A margin for relative rounding errors, chosen by judgement. */
    private static final double ROUNDING = 1e-12;

    /**
     * One kink.
     *
     * @param slope the smaller size of the slope on its two sides
     * @param turn the size of the change in slope
     * @param scale the distance over which the log density changes by about 1, or up to a feature that is no kink
     */
    public record Kink(double slope, double turn, double scale) {}

    private final Map<Double, Kink> all;

    private Kinks(Map<Double, Kink> all) {
        this.all = all;
    }

    static Kinks of(Target target, double[] breaks, Breakpoints marks) {
        if (breaks.length < FEWEST
                || target.landmarks().isEmpty()
                || target.support().circular()) return NONE;
        Target.Evaluator evaluator = target.evaluator();
        Map<Double, Kink> all = new HashMap<>();
        for (double x : breaks) read(evaluator, x, marks.spacing(x)).ifPresent(kink -> all.put(x, kink));
        double[] others =
                Arrays.stream(marks.x).filter(x -> !all.containsKey(x)).toArray();
        all.replaceAll((x, kink) -> {
            int next = DoubleList.rank(others, x);
            double room = next < others.length ? others[next] - x : Double.POSITIVE_INFINITY;
            if (next > 0) room = Math.min(room, x - others[next - 1]);
            return new Kink(kink.slope, kink.turn, Math.min(kink.scale, room));
        });
        return all.size() < FEWEST ? NONE : new Kinks(all);
    }

    private static Optional<Kink> read(Target.Evaluator target, double at, double spacing) {
        double near = Math.max(NEAREST * spacing, 4 * Math.ulp(at));
        double far = Math.min(near * RATIO * RATIO, spacing / 4);
        if (!(near * RATIO < far / 4)) return Optional.empty();
        double[] x = {at - near, at - near * RATIO, at - far, at + near, at + near * RATIO, at + far};
        double[] value = new double[x.length];
        double[] slope = new double[x.length];
        double[] bend = new double[x.length];
        target.evaluate(x.length, x, value, slope, bend);
        double steepness = 0;
        for (int i = 0; i < x.length; i += 3) {
            double allowed = SETTLING * Math.abs(bend[i + 2] - bend[i + 1]) + ROUNDING * Math.abs(bend[i + 1]);
            if (!(Math.abs(bend[i + 1] - bend[i]) <= allowed)) return Optional.empty();
            steepness = Math.max(steepness, Math.abs(slope[i]) + Math.sqrt(Math.abs(bend[i])));
        }
        double allowed = 4 * near * steepness + ROUNDING * (1 + Math.abs(value[0]));
        if (!(Math.abs(value[3] - value[0]) <= allowed && Double.isFinite(allowed))) return Optional.empty();
        return Optional.of(new Kink(
                Math.min(Math.abs(slope[0]), Math.abs(slope[3])), Math.abs(slope[3] - slope[0]), 1 / steepness));
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public Optional<Kink> at(double x) {
        return Optional.ofNullable(all.get(x));
    }
}
