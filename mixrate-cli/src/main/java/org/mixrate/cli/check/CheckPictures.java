package org.mixrate.cli.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.chain.Mass;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Soundness;
import org.mixrate.result.RunCheck.Trial;
import org.mixrate.result.RunCheck.WarmupPoint;

/** The pictures of a {@link RunCheck}. */
final class CheckPictures {

    static final String TERMS =
            "A path of NUTS diverges where its step is too long for the posterior's curvature. The effective size"
                    + " of some draws is the number of independent ones that they are worth.";

    private CheckPictures() {}

    static Gallery of(RunCheck check, Table<Trial> trials) {
        List<Gallery.Sketch> sketches = new ArrayList<>();
        if (!check.warmup().isEmpty()) sketches.add(budget -> warmup(check.warmup()));
        check.bias()
                .filter(bias -> !bias.distances().isEmpty())
                .ifPresent(bias -> sketches.add(budget -> draws(bias.distances())));
        sketches.add(budget -> costs(
                Stream.concat(check.asked().stream(), check.trials().stream()).toList(), check.advice(), trials));
        check.trouble()
                .ifPresent(trouble -> sketches.add(
                        check.verdict() == Soundness.SOUND ? sketches.size() : 0, budget -> trouble(trouble)));
        return Gallery.of(TERMS, sketches);
    }

    private static Picture warmup(List<WarmupPoint> points) {
        Function<WarmupPoint, Value.Figure> x = point -> Value.exact(point.iteration() + 1);
        Chart chart = Chart.of(
                Axis.of("warm-up iterations + 1", Axis.Kind.LOG),
                Axis.of("distance from the posterior mean, in sds", Axis.Kind.LOG)
                        .including(1),
                List.of(
                        Series.of(
                                "median chain",
                                Series.Mark.JOINED_DOTS,
                                0,
                                points,
                                x,
                                point -> Value.rough(point.median())),
                        Series.of(
                                "farthest chain",
                                Series.Mark.JOINED_DOTS,
                                1,
                                points,
                                x,
                                point -> Value.rough(point.farthest()))),
                List.of(Rule.atY("", 1)));
        Table<WarmupPoint> data = new Table<>(points)
                .counts("iterationsPlusOne", point -> point.iteration() + 1)
                .column("median", point -> Value.exact(point.median()))
                .column("farthest", point -> Value.exact(point.farthest()));
        return new Picture(
                "Distance during the warm-up",
                "The root mean square, over the unconstrained parameters, of a chain's distance from the posterior mean. It is about 1 for a"
                        + " chain that has arrived, and up to 3 for the farthest of many.",
                Plot.of(chart),
                data);
    }

    private static Picture draws(List<Double> distances) {
        List<Integer> rows = Table.indices(distances.size());
        Series series = Series.of(
                "distance in sds",
                Series.Mark.LINE,
                0,
                rows,
                t -> Value.exact(t + 1),
                t -> Value.rough(distances.get(t)));
        return new Picture(
                "Distance after the warm-up",
                "Each chain is paired with one that starts in the posterior and takes the same random numbers. Their mean distance bounds the"
                        + " Wasserstein distance of a draw from the posterior, so where it has fallen the start is forgotten.",
                Plot.of(Chart.of(
                        Axis.of("draw", Axis.Kind.COUNT).including(0), Axis.of(series.label(), Axis.Kind.LOG), series)),
                new Table<>(rows).counts("draw", t -> t + 1).column("distance", t -> Value.exact(distances.get(t))));
    }

    private static Picture costs(List<Trial> trials, Optional<Trial> advice, Table<Trial> data) {
        List<Series> series = new ArrayList<>();
        for (Mass.Named metric : Mass.Named.values()) {
            series.add(dots(
                    "sound, " + metric,
                    Series.Mark.DOTS,
                    series.size(),
                    trials.stream()
                            .filter(trial -> trial.verdict() == Soundness.SOUND
                                    && trial.settings().metric() == metric)));
        }
        series.add(dots(
                "not sound", Series.Mark.DOTS, 3, trials.stream().filter(trial -> trial.verdict() != Soundness.SOUND)));
        series.add(dots("advice", Series.Mark.RINGS, 4, advice.stream()));
        series.removeIf(one -> one.points().isEmpty());
        Chart chart = Chart.of(
                Axis.of("warm-up iterations", Axis.Kind.COUNT).including(0),
                Axis.linear("gradients of the whole run").including(0),
                series,
                List.of());
        return new Picture(
                "The cost of each setting",
                trials.isEmpty()
                        ? "No run was finished."
                        : "The run that was asked about, and those that were tried. A sound one that was tried has just the draws that an effective size of "
                                + RunCheck.NEEDED_ESS + " takes.",
                Plot.of(chart),
                data);
    }

    private static Series dots(String label, Series.Mark mark, int pen, Stream<Trial> trials) {
        return Series.of(
                label,
                mark,
                pen,
                trials.toList(),
                trial -> Value.exact(trial.settings().warmup()),
                trial -> Value.rough(trial.gradients()));
    }

    static Picture trouble(RunCheck.Trouble trouble) {
        List<Series> series = List.of(
                cloud("posterior draws", 0, trouble.ordinary()),
                cloud("divergent draws or failed chains", 1, trouble.troubled()));
        List<List<Double>> all = Stream.concat(trouble.ordinary().stream(), trouble.troubled().stream())
                .toList();
        Table<Integer> data = new Table<>(Table.indices(all.size()))
                .column("x", i -> Value.exact(all.get(i).get(1)))
                .column("y", i -> Value.exact(all.get(i).get(0)))
                .column("troubled", i -> new Value.Truth(i >= trouble.ordinary().size()));
        return new Picture(
                "Where the trouble is",
                "The two unconstrained parameters that are most unusual there. Trouble that gathers in a corner points to the model, and trouble"
                        + " that is spread like the draws to the step.",
                Plot.of(Chart.of(
                        Axis.linear(trouble.labels().get(1)),
                        Axis.linear(trouble.labels().get(0)),
                        series,
                        List.of())),
                data);
    }

    private static Series cloud(String label, int pen, List<List<Double>> points) {
        return Series.of(
                label,
                Series.Mark.DOTS,
                pen,
                points,
                point -> Value.rough(point.get(1)),
                point -> Value.rough(point.get(0)));
    }
}
