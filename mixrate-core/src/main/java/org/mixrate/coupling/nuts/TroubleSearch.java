package org.mixrate.coupling.nuts;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.Model;
import org.mixrate.math.Statistics;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;

/** Finds where paths diverge or chains fail, and what that suggests changing in the model. */
final class TroubleSearch {

    private static final int MOST_SHOWN = 400;

    private TroubleSearch() {}

    /** {@code mean} and {@code sd} are the coordinates'. Empty if there are no troubled points. */
    static Optional<RunCheck.Trouble> of(
            Model model, double[] mean, double[] sd, List<double[]> ordinary, List<double[]> troubled) {
        if (troubled.isEmpty()) return Optional.empty();
        int d = model.dimension();
        double[] shift = new double[d];
        for (double[] x : troubled) {
            for (int k = 0; k < d; k++) shift[k] += (x[k] - mean[k]) / sd[k] / troubled.size();
        }
        int[] order = Statistics.order(
                DoubleStream.of(shift).map(value -> -Math.abs(value)).toArray());
        int[] shown = {order[0], order[Math.min(1, d - 1)]};
        return Optional.of(new RunCheck.Trouble(
                model.coordinates().get(order[0]),
                shift[order[0]],
                IntStream.of(shown).mapToObj(model.labels()::get).toList(),
                thinned(ordinary, shown),
                thinned(troubled, shown)));
    }

    private static List<List<Double>> thinned(List<double[]> points, int[] shown) {
        int count = Math.min(MOST_SHOWN, points.size());
        return IntStream.range(0, count)
                .mapToObj(i -> points.get((int) ((long) i * points.size() / count)))
                .map(x -> List.of(x[shown[0]], x[shown[1]]))
                .toList();
    }

    /** For paths that diverge there. A coordinate that is the log of its parameter is taken for a scale. */
    static Reason remedy(RunCheck.Trouble trouble) {
        if (!trouble.isTelling()) return CheckReason.REMEDY_SMOOTH.of();
        String name = trouble.parameter();
        if (trouble.labels().get(0).equals("log(" + name + ")"))
            return (trouble.shift() < 0 ? CheckReason.REMEDY_NON_CENTRED : CheckReason.REMEDY_CENTRED_OR_PRIOR)
                    .of(name);
        return CheckReason.REMEDY_REPARAMETERISE.of(name, trouble.shift() > 0 ? 1 : -1);
    }
}
