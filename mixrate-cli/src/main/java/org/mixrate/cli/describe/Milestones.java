package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.mixrate.result.BurninResult;

/** Chooses about a dozen points of a burn-in's curve for a person to read. */
public final class Milestones {
    private static final int MOST_STRIDES = 10;

    private Milestones() {}

    /** The first step, round steps, and the two between which the tolerance is met; failing that, the last. */
    public static <P extends BurninResult.Distance> List<P> of(List<P> curve, OptionalLong steps) {
        long end = Math.max(1, steps.orElse(curve.get(curve.size() - 1).step()));
        long stride = stride(end);
        List<P> chosen = new ArrayList<>();
        long due = 0;
        for (int i = 0; i < curve.size(); i++) {
            long step = curve.get(i).step();
            boolean lastOutside = steps.isPresent()
                    && i + 1 < curve.size()
                    && curve.get(i + 1).step() >= end;
            if (step >= due || step == 1 || step >= end || lastOutside) chosen.add(curve.get(i));
            if (step >= end) break;
            if (step >= due) due = (step / stride + 1) * stride;
        }
        return chosen;
    }

    /** The least of 1, 2, 5, 10, 20… that gets to the end in few enough strides. */
    private static long stride(long end) {
        for (long decade = 1; ; decade *= 10) {
            for (int multiple : new int[] {1, 2, 5}) {
                if (multiple * decade >= (double) end / MOST_STRIDES) return multiple * decade;
            }
        }
    }
}
