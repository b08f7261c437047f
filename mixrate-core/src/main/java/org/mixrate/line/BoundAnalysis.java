package org.mixrate.line;

import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Interval;
import org.mixrate.result.Rate;

/** What a rate promises for the start of a burn-in. */
final class BoundAnalysis {
    private BoundAnalysis() {}

    static Optional<Bound> of(LineChain chain, Rate rate, Burnin burnin) {
        if (rate.certificate().isEmpty()) return Optional.empty();
        CheckedWeight weight = (CheckedWeight) rate.certificate().get().weight();
        Optional<PiecewiseLaw> law = BurninAnalysis.lawOf(burnin.start(), chain.survey());
        double logConstant = burnin.start() instanceof Start.Point point
                ? weight.logConstant(chain.state(point.x()))
                : weight.logConstant(law.orElseThrow());
        if (!Double.isFinite(logConstant)) return Optional.empty();
        return Optional.of(new Bound(
                logConstant,
                rate.interval().map(Interval::upper).orElse(rate.rate().orElseThrow()),
                burnin.bias().orElse(0)));
    }
}
