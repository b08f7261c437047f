package org.mixrate.cli.finite;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.cli.picture.BurninGallery;
import org.mixrate.cli.picture.Glossary;
import org.mixrate.cli.picture.SampleGallery;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Sample;
import org.mixrate.result.Verdict;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteRate;

/** The pages of a finite chain. */
record FinitePictures(FiniteChain chain, FiniteConvergence convergence) {
    private static final String CURVATURE =
            "The coarse Ricci curvature κ of two states is the share by which one step shrinks the distance"
                    + " between two copies of the chain started at them. It is negative on the edges that join communities: the bottlenecks.";
    private static final int BARS = 12;
    private static final int BOUND_POINTS = 100;
    /** So few states are followed in moments, however slow the chain. */
    private static final int QUICK_STATES = 100;
    /** A rate's page follows the distance until it has fallen to this many standard deviations. */
    private static final double FAR_ENOUGH = 0.001;

    /** The nominal seconds for one move in a pass over the chain. */
    private static final double OPERATION = 5e-9;

    /** A transport problem takes about so many passes, times the root of the number of states. */
    private static final double TRANSPORT_PASSES = 3;

    /** A burn-in's curve has about so many points at most. */
    private static final int MOST_DISTANCES = 1200;

    /** A chain without a figure for its rate is taken to be this slow. */
    private static final double UNKNOWN_RATE = 0.999;

    Gallery ofCurvature(FiniteCurvature curvature) {
        return gallery(curvature.nodes().isEmpty() ? List.of(budget -> bottlenecks(curvature)) : overview());
    }

    Gallery ofProfile(List<FiniteCurvature.Node> nodes) {
        List<FiniteCurvature.Node> worst = Excerpt.least(nodes, BARS, FiniteProfileDescription::falling);
        List<Bars.Bar> bars = Bars.each(worst, FiniteCurvature.Node::x, node -> ExactFigures.exact(node.w()));
        String caption = "The states with the largest W(x), which is 1 − the least κ at x.";
        Table<?> data = FiniteProfileDescription.table(worst);
        return gallery(first(
                budget -> Picture.ofBars("Where one step contracts least", caption, "W(x)", bars, data), overview()));
    }

    Gallery ofRate(FiniteRate rate) {
        boolean followed =
                rate.verdict() != Verdict.NOT_GEOMETRIC && chain.size() <= FiniteConvergence.MOST_BURNIN_STATES;
        return gallery(followed ? first(budget -> distances(rate, budget), overview()) : overview());
    }

    static BurninGallery of(Burnin burnin, Optional<Bound> bound) {
        return new BurninGallery("stationary law", burnin, bound);
    }

    Gallery ofInspection(FiniteInspection inspection) {
        List<Double> law = inspection.stationary();
        if (law.isEmpty()) return gallery(overview());
        List<Integer> likeliest = Excerpt.least(Table.indices(law.size()), BARS, x -> -law.get(x));
        List<Bars.Bar> bars = Bars.each(likeliest, chain.states()::get, x -> ExactFigures.exact(law.get(x)));
        Table<Integer> data = new Table<>(likeliest)
                .names("x", x -> chain.states().get(x))
                .column("stationary", x -> ExactFigures.exact(law.get(x)));
        Picture picture = Picture.ofBars("The stationary law", "The likeliest states.", "probability", bars, data);
        return gallery(first(budget -> picture, NetworkPicture.suits(chain) ? List.of(this::drawing) : List.of()));
    }

    Gallery ofSample(Sample sample, Visits visits) {
        if (visits.states.isEmpty()) return gallery(overview());
        List<Integer> commonest = Excerpt.least(visits.states, BARS, x -> -visits.share(x));
        List<Bars.Bar> bars = Bars.each(commonest, chain.states()::get, x -> Value.rough(visits.share(x)));
        String caption = "The states that were visited most.";
        Picture picture = Picture.ofBars(
                "The draws", caption, "share of the draws", bars, visits.table().over(commonest));
        return Gallery.of("", budget -> picture, budget -> SampleGallery.traces(sample, "", 0));
    }

    private static Gallery gallery(List<Gallery.Sketch> sketches) {
        return Gallery.of(Glossary.WASSERSTEIN + " " + CURVATURE, sketches);
    }

    private static List<Gallery.Sketch> first(Gallery.Sketch main, List<Gallery.Sketch> others) {
        return Stream.concat(Stream.of(main), others.stream()).toList();
    }

    private List<Gallery.Sketch> overview() {
        List<Gallery.Sketch> figures = List.of(this::histogram, budget -> bottlenecks(convergence.curvature()));
        return NetworkPicture.suits(chain) ? first(this::drawing, figures) : figures;
    }

    private Picture drawing(DrawingBudget budget) {
        return NetworkPicture.of(chain, convergence.curvature());
    }

    Picture histogram(DrawingBudget budget) {
        return Histogram.of(convergence.curvature());
    }

    private static Picture bottlenecks(FiniteCurvature curvature) {
        List<FiniteCurvature.Pair> least = Excerpt.least(curvature.pairs(), BARS, ExactFigures::kappa);
        List<Bars.Bar> bars =
                Bars.each(least, pair -> pair.x() + " – " + pair.y(), pair -> ExactFigures.exact(pair.kappa()));
        boolean negative = !least.isEmpty() && ExactFigures.kappa(least.get(0)) < -curvature.error();
        String title = negative ? "The bottlenecks" : "The least curvatures";
        String caption = "The pairs with the least curvature." + (negative ? " Those below 0 are bottlenecks." : "");
        return Picture.ofBars(
                title, caption, "curvature κ", bars, FiniteCurvatureDescription.pairs(least, "source", "target"));
    }

    /** From the state with the largest constant. A chain that cannot be followed within the budget gets its bound alone. */
    private Picture distances(FiniteRate rate, DrawingBudget budget) {
        int state = rate.certificate()
                .map(certificate -> certificate.constants().indexOf(Collections.max(certificate.constants())))
                .orElse(0);
        Start start = Start.state(chain.states().get(state));
        Optional<Burnin> found = Optional.empty();
        if (chain.size() <= QUICK_STATES || budget.covers(priceOfDistances(rate))) {
            Burnin spread = convergence.burnin(start, Tolerance.sd(FAR_ENOUGH));
            found = Optional.of(
                    spread.curve().isEmpty() ? convergence.burnin(start, Tolerance.of(FAR_ENOUGH)) : spread);
        }
        if (found.isEmpty() || found.get().curve().isEmpty()) return boundAlone(rate, state, found.isEmpty());
        Burnin burnin = found.get();
        Optional<Bound> bound = convergence.bound(burnin);
        Table<Burnin.Point> data = new Table<>(burnin.curve())
                .counts("distanceSteps", point -> point.step())
                .column("distance", point -> ExactFigures.exact(point.distance()))
                .column("totalVariation", point -> ExactFigures.exact(point.totalVariation()))
                .column(
                        "bound",
                        point -> Value.exact(bound.isPresent() ? bound.get().at(point.step()) : Double.NaN));
        Picture picture = of(burnin, bound).draw(data);
        return new Picture(picture.title() + ", from " + start, picture.caption(), picture.plot(), picture.data());
    }

    private Picture boundAlone(FiniteRate rate, int state, boolean incomplete) {
        Optional<Bound> bound = rate.boundFrom(state);
        double last = bound.map(known -> known.stepsWithin(FAR_ENOUGH)).orElse(Double.NaN);
        List<Long> steps = Double.isFinite(last)
                ? IntStream.rangeClosed(0, BOUND_POINTS)
                        .mapToObj(i -> Math.round(last * i / BOUND_POINTS))
                        .distinct()
                        .toList()
                : List.of();
        Function<Long, Value.Figure> allowed =
                step -> new Value.Figure(bound.orElseThrow().at(step), Digits::constant);
        Series line = Series.of(
                "bound from the rate", Series.Mark.LINE, 1, steps, step -> Value.exact((double) step), allowed);
        Chart chart = Chart.of(Axis.of("step", Axis.Kind.COUNT), Axis.of("Wasserstein distance", Axis.Kind.LOG), line);
        return new Picture(
                "Distance after each step, from " + Start.state(chain.states().get(state)),
                "The true distances were not computed."
                        + (steps.isEmpty() ? "" : " They lie below this bound, perhaps far below."),
                Plot.of(chart),
                new Table<>(steps).column("distanceSteps", Value.Count::new).column("bound", allowed::apply),
                incomplete);
    }

    /** In nominal seconds: a search from every state, the steps, and a transport problem at each step that is drawn. */
    private double priceOfDistances(FiniteRate rate) {
        double moves = chain.transitions().moves().entries();
        double steps = 1 + Math.log(FAR_ENOUGH) / Math.log(rate.rateLower().orElse(UNKNOWN_RATE));
        double transports = Math.min(Math.abs(steps), MOST_DISTANCES) * TRANSPORT_PASSES * Math.sqrt(chain.size());
        return OPERATION * moves * (chain.size() + Math.abs(steps) + transports);
    }
}
