package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.mixrate.chain.Objective;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/** The page of a {@link Tuning}. */
public final class TuningGallery {
    /** More curves than this cannot be told apart. */
    private static final int MOST_CURVES = 5;

    /** Work is drawn up to this many times the best. */
    private static final double MOST_WORK = 50;

    private final Tuning tuning;

    /** Whether only the number of leapfrogs was tuned. */
    private final boolean fixedStep;

    /** The settings of each curve, by its number of leapfrogs. */
    private final Map<Integer, List<Setting>> curves = new TreeMap<>();

    private final int allCurves;

    private TuningGallery(Tuning tuning) {
        this.tuning = tuning;
        this.fixedStep =
                tuning.tried().stream().mapToDouble(Setting::step).distinct().count() == 1;
        for (Setting setting : tuning.tried()) {
            curves.computeIfAbsent(fixedStep ? 1 : setting.leapfrogs(), leapfrogs -> new ArrayList<>())
                    .add(setting);
        }
        this.allCurves = curves.size();
        List<Integer> ranked = new ArrayList<>(curves.keySet());
        ranked.sort(Comparator.comparingDouble(this::leastWork));
        curves.keySet().retainAll(ranked.subList(0, Math.min(MOST_CURVES, allCurves)));
    }

    public static Gallery of(Tuning tuning, Table<Setting> tried) {
        return Gallery.of(Glossary.WORK, budget -> new TuningGallery(tuning).draw(tried));
    }

    private double leastWork(int leapfrogs) {
        return tuning.tried().stream()
                .filter(setting -> setting.leapfrogs() == leapfrogs && !setting.resonant())
                .mapToDouble(setting -> setting.work().orElse(Double.POSITIVE_INFINITY))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The chosen settings need not be among those tried: the rule's is found apart, and a simulation judges both afresh. */
    private Table<?> data(Table<Setting> tried) {
        List<Setting> rows = new ArrayList<>(tuning.tried());
        for (Optional<Setting> chosen : List.of(tuning.best(), tuning.rule())) {
            chosen.filter(setting -> !rows.contains(setting)).ifPresent(rows::add);
        }
        return tried.over(rows)
                .column("best", setting -> new Value.Truth(tuning.best().equals(Optional.of(setting))))
                .column("rule", setting -> new Value.Truth(tuning.rule().equals(Optional.of(setting))))
                .column("ruleAcceptance", setting -> Value.figure(tuning.ruleAcceptance(), Digits::percent));
    }

    private Picture draw(Table<Setting> tried) {
        Table<?> data = data(tried);
        Axis x = Axis.of(fixedStep ? "leapfrogs" : "step size", fixedStep ? Axis.Kind.COUNT : Axis.Kind.LOG);
        List<Chart> charts =
                new ArrayList<>(List.of(Chart.of(x, workAxis(), series(TuningGallery::work, true), List.of())));
        if (tuning.ruleAcceptance().isPresent()) {
            double aim = tuning.ruleAcceptance().getAsDouble();
            Axis y = Axis.share("acceptance");
            Rule rule = Rule.atY("acceptance of " + Digits.percent(aim), aim);
            charts.add(Chart.of(x, y, series(TuningGallery::acceptance, false), List.of(rule))
                    .withHeight(0.45));
        }
        boolean figureless =
                tuning.tried().stream().allMatch(setting -> setting.work().isEmpty());
        if (figureless && charts.size() > 1) {
            Chart alone = charts.get(1).withHeight(0.8);
            return new Picture(
                    "Acceptance at each setting",
                    "Each dot is a setting that was tried. None has a figure for its work.",
                    Plot.of(alone),
                    data);
        }
        String caption =
                "Each dot is a setting that was tried, and lower is better. A line breaks where a setting has no figure"
                        + (tuning.best().isPresent()
                                ? ", and leaves the frame where it is far worse than the best."
                                : ".")
                        + (tuning.rule().isPresent()
                                ? " The usual rule picks the step at which the mean acceptance, below, meets a fixed figure."
                                : "")
                        + (allCurves > curves.size()
                                ? " Of " + allCurves + " numbers of leapfrogs the best " + curves.size()
                                        + " are drawn; the CSV has all."
                                : "");
        return new Picture("Work at each setting", caption, new Plot(1, charts), data);
    }

    private Axis workAxis() {
        String label = "work per effective draw";
        if (tuning.objective() instanceof Objective.Rate) label = "work to shrink the distance by e";
        if (tuning.objective() instanceof Objective.Burnin) label = "work for the burn-in";
        double best = tuning.best().map(setting -> work(setting).value()).orElse(Double.NaN);
        // A start that is within the tolerance needs no work, which a log scale cannot show.
        if (!(best > 0)) return Axis.linear(label).including(0);
        double least = best;
        double most = best;
        for (List<Setting> curve : curves.values()) {
            for (Setting setting : curve) {
                double work = setting.work().orElse(best);
                least = Math.min(least, Math.max(work, best / MOST_WORK));
                most = Math.max(most, Math.min(work, best * MOST_WORK));
            }
        }
        double rule = tuning.rule().map(setting -> setting.work().orElse(best)).orElse(best);
        return Axis.of(label, Axis.Kind.LOG).between(Math.min(least, rule) / 1.3, Math.max(most, rule) * 1.3);
    }

    private List<Series> series(Function<Setting, Value.Figure> y, boolean withResonances) {
        Function<Setting, Value.Figure> x = setting -> Value.exact(fixedStep ? setting.leapfrogs() : setting.step());
        List<Series> series = new ArrayList<>();
        List<Setting> resonant = new ArrayList<>();
        curves.forEach((leapfrogs, curve) -> {
            String label =
                    allCurves == 1 ? "settings tried" : leapfrogs + (leapfrogs == 1 ? " leapfrog" : " leapfrogs");
            series.add(Series.of(label, Series.Mark.JOINED_DOTS, series.size(), curve, x, y));
            resonant.addAll(curve.stream().filter(Setting::resonant).toList());
        });
        if (withResonances) series.add(Series.of("resonant, passed over", Series.Mark.RINGS, 2, resonant, x, y));
        tuning.best()
                .ifPresent(best ->
                        series.add(Series.of("best: " + best.sampler(), Series.Mark.RINGS, 0, List.of(best), x, y)));
        tuning.rule()
                .ifPresent(rule -> series.add(
                        Series.of("acceptance rule: " + rule.sampler(), Series.Mark.RINGS, 1, List.of(rule), x, y)));
        return series;
    }

    private static Value.Figure work(Setting setting) {
        return Value.figure(setting.work(), Digits::brief);
    }

    private static Value.Figure acceptance(Setting setting) {
        return new Value.Figure(setting.acceptance(), Digits::percent);
    }
}
