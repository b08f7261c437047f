package org.mixrate.sampler;

import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.numerics.Streams;

/**
 * Barker's proposal with noise that is a smooth function of the gradient, so that common random numbers bring distant
 * pairs closer as they do under MALA. A logistic variable is a normal one times 2K, where K has Kolmogorov's law
 * (Andrews and Mallows 1974). Given K, the tilted noise is thus skew normal with the shape α = step · ∇ / 2K, and equals
 * (α |U| + V) / √(1 + α²) for standard normal U and V.
 */
record SmoothlyCoupledBarker(double step) implements MetropolisSampler {
    /** For larger q the chance of accepting is below 10⁻¹⁵, and its series loses all its digits. */
    private static final double LARGEST_Q = 0.94;

    @Override
    public int gradients() {
        return 1;
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        Proposal barker = new Barker(step).proposal(model, dimension, capacity);
        double[][] halfNormal = new double[dimension][capacity];
        double[][] normal = new double[dimension][capacity];
        double[][] scale = new double[dimension][capacity];
        return new Proposal() {
            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                barker.propose(lanes, from, noise, to, logRatio);
            }

            @Override
            public void addLogTilt(int lanes, States from, double[][] noise, double[] sum) {
                barker.addLogTilt(lanes, from, noise, sum);
            }

            @Override
            public void draw(int lanes, States from, Streams streams, double[][] noise) {
                streams.normals(lanes, halfNormal);
                streams.normals(lanes, normal);
                for (int k = 0; k < dimension; k++) {
                    for (int i = 0; i < lanes; i++) {
                        scale[k][i] = logisticScale(streams, i);
                        noise[k][i] = tilted(k, i, from.gradient[k][i]);
                    }
                }
            }

            private double tilted(int k, int lane, double gradient) {
                double push = step * gradient;
                double s = scale[k][lane];
                // Beyond this the square would overflow, and the noise is a half normal to the last digit.
                if (Math.abs(push) > 1e100) return Math.copySign(halfNormal[k][lane], push);
                return (push * Math.abs(halfNormal[k][lane]) + s * normal[k][lane]) / Math.sqrt(s * s + push * push);
            }

            @Override
            public void couple(int pairs, States from, Streams streams, double[][] noise) {
                for (int k = 0; k < dimension; k++) {
                    for (int i = 0; i < pairs; i++) noise[k][pairs + i] = tilted(k, i, from.gradient[k][pairs + i]);
                }
            }
        };
    }

    /**
     * A draw of 2K. With q = exp(−2K²), Kolmogorov's density is the uniform one of q times 2 Σ (−1)^(k−1) k² q^(k²−1),
     * and that sum lies between 0 and 1.
     */
    static double logisticScale(Streams streams, int lane) {
        while (true) {
            double q = LARGEST_Q * (1 - streams.uniform(lane));
            double sum = 0;
            double power = 1;
            double factor = q;
            for (int k = 1; k * k * power > 1e-17; k++) {
                sum += (k % 2 == 1 ? 1 : -1) * k * k * power;
                factor *= q * q;
                power *= factor;
            }
            if (streams.uniform(lane) < sum) return Math.sqrt(-2 * Math.log(q));
        }
    }
}
