package org.mixrate.cli.picture;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.cli.picture.Curve.Sample;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Deadline;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Inspection;

/** A chain on the line or the circle, as every picture of it needs it. */
public record Stage(Chain chain, Convergence convergence) {
    /** Around the mass of the target. */
    Window window() {
        return window(convergence.inspect());
    }

    Window window(Inspection law) {
        Window window = Window.over(law);
        return chain.support().circular()
                ? window.between(chain.support().lower(), chain.support().upper())
                : window;
    }

    boolean isWritten() {
        return chain instanceof Chain.Written;
    }

    /** Whether it converges to another law than its target. */
    boolean isBiased() {
        return chain instanceof Chain.Sampled sampled && !sampled.sampler().adjusted();
    }

    String law() {
        return isWritten() ? "stationary law" : "target";
    }

    /** What a small W1 distance keeps near its true value. An angle has no mean that W1 would bound. */
    String mean() {
        return chain.support().circular() ? "the mean of cos x or sin x" : "the mean";
    }

    Curve<Double> density(Window window, Deadline deadline) {
        return Curve.trace(
                window,
                x -> Arrays.stream(convergence.density(x))
                        .mapToObj(value -> Optional.of(value).filter(Double::isFinite))
                        .toList(),
                Double::doubleValue,
                deadline);
    }

    Value.Figure density(Window window, double x) {
        return new Value.Figure(window.allows(x) ? convergence.density(x)[0] : 0, Digits::brief);
    }

    Series area(Window window, List<? extends Sample<?>> samples, Ruler ruler) {
        return Series.of(
                "density of the " + law(),
                Series.Mark.AREA,
                0,
                samples,
                sample -> ruler.figure(sample.x()),
                sample -> density(window, sample.x()));
    }
}
