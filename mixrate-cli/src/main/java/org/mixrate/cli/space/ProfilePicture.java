package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceProfile;

/** The picture of a {@link SpaceProfile}, laid out along the coordinate that shows its trouble, if one does. */
record ProfilePicture(SpaceSetup setup, String goal, SpaceProfile profile, Optional<SpaceProfile.Trend> trouble) {
    Picture draw(Table<Integer> data) {
        List<Integer> all = IntStream.range(0, profile.points().size()).boxed().toList();
        Function<Integer, Value.Figure> place = i -> trouble.isPresent()
                ? Value.rough(profile.points().get(i).x().get(trouble.get().coordinate()))
                : Value.exact(i + 1);
        Axis x = trouble.isPresent()
                ? Axis.of(setup.labels().get(trouble.get().coordinate()), Axis.Kind.LINEAR)
                : Axis.of("point", Axis.Kind.COUNT).including(0);
        List<Series> ends = List.of(
                Series.of(
                        "W(x) at least",
                        Series.Mark.DOTS,
                        0,
                        all,
                        place,
                        i -> ProfileDescription.lower(profile.points().get(i))),
                Series.of(
                        "W(x) at most",
                        Series.Mark.DOTS,
                        1,
                        all,
                        place,
                        i -> ProfileDescription.upper(profile.points().get(i))));
        List<Chart> charts = new ArrayList<>(List.of(Chart.of(
                x, Axis.of("W(x)", Axis.Kind.FACTOR).including(0).including(1), ends, List.of(Rule.atY("", 1)))));
        if (profile.points().stream().anyMatch(point -> point.rejection() > 0)) {
            Series refusals = Series.of(
                    "rejection",
                    Series.Mark.DOTS,
                    2,
                    all,
                    place,
                    i -> Value.rough(profile.points().get(i).rejection()));
            charts.add(Chart.of(
                            x,
                            Axis.of("rejection", Axis.Kind.LINEAR).including(0).including(1),
                            List.of(refusals),
                            List.of())
                    .withHeight(0.45));
        }
        String caption = "The two ends of the bracket on W(x) at each "
                + (profile.drawn() ? "draw from " + goal : "point")
                + "; below 1, one step contracts every direction."
                + (charts.size() > 1 ? " Beneath, the chance that a move is refused." : "");
        return new Picture("The bracket on W(x)", caption, new Plot(1, charts), data, false);
    }
}
