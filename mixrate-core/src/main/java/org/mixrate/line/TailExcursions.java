package org.mixrate.line;

import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.survey.PiecewiseLaw;

/**
 * What a sampler's excursions into a power-law tail add to τ Var f. Out there the chain is close to a diffusion whose
 * steps have a variance v. That adds ∫ 4 G² / (v π) dx, where G(x) is the integral of (f − πf) π beyond x. The
 * thresholds are chosen by judgement.
 */
final class TailExcursions {
    /** Beyond this many interquartile ranges, rounding blurs what a mesh makes of the excursions. */
    private static final double TRUSTED = 1e4;

    /** A tail with a larger index than this is treated as light, and is left to the meshes. */
    private static final double LIGHTEST = 20;

    private static final int SAMPLES = 64;

    /** The diffusion limit applies if the mean square step is below this share of the squared distance. */
    private static final double SHORT_STEP = 0.01;

    private TailExcursions() {}

    /** What those past the ends of a mesh add; +∞ if the integral diverges. */
    static double beyond(LineChain chain, double from, double to, DoubleUnaryOperator centred) {
        if (!chain.hasTarget()) return 0;
        PiecewiseLaw law = chain.survey().law();
        double centre = law.quantile(0.5);
        double most = TRUSTED * law.spread();
        return past(chain, centre, Math.max(from - centre, -most), centred)
                + past(chain, centre, Math.min(to - centre, most), centred);
    }

    /** For a density that falls like r^−(α + 1), and a function that grows like rᵖ. */
    private static double past(LineChain chain, double centre, double reach, DoubleUnaryOperator centred) {
        PiecewiseLaw law = chain.survey().law();
        if (chain.survey().tail(reach < 0 ? -1 : 1).isEmpty()) return 0;
        double density = law.density(centre + reach);
        double farther = law.density(centre + 2 * reach);
        if (!(density > 0 && farther > 0)) return 0;
        double index = Math.log(density / farther) / Math.log(2) - 1;
        if (index > LIGHTEST) return 0;
        DoubleUnaryOperator size = x -> Math.abs(centred.applyAsDouble(x));
        double growth = Math.log(octave(size, centre, reach) / octave(size, centre, reach / 2)) / Math.log(2);
        OneStepLaw step = chain.steps().stepLaw(centre + reach, new Accuracy(Accuracy.MODERATE));
        double value = octave(centred, centre, reach) * Math.pow(1.5, -growth);
        boolean diffuses = step.moment(2) > 0 && step.moment(2) < SHORT_STEP * reach * reach;
        if (!(diffuses && Math.abs(value) > 0)) return 0;
        double r = Math.abs(reach);
        double nearby = 4 * density * r * Math.pow(value * r / (index - growth), 2) / step.moment(2);
        double decay = index - 2 * growth - 2;
        // Within the mesh too, G lacks the part beyond its end.
        double within = 2 / (Math.max(0, growth) + 2) - 1 / (index + 2);
        // The integrand is about (f r)² π, and f may start to grow only far beyond the mesh.
        double far = TailIntegral.ofTarget(chain.survey())
                .outward(centre, centre + reach, x -> centred.applyAsDouble(x) * (x - centre));
        return decay > 0 && far < Double.POSITIVE_INFINITY ? nearby * (1 / decay + within) : Double.POSITIVE_INFINITY;
    }

    /** The mean of a function between the distance {@code reach} from the centre and twice that. */
    private static double octave(DoubleUnaryOperator function, double centre, double reach) {
        double sum = 0;
        for (int i = 0; i < SAMPLES; i++) sum += function.applyAsDouble(centre + reach * (1 + (i + 0.5) / SAMPLES));
        return sum / SAMPLES;
    }
}
