package org.mixrate.sampler;

/**
 * The Cholesky factor L of one chain's inverse metric L Lᵀ. With the momentum written as r = Lᵀp, the velocity is L r, the
 * force is Lᵀ∇, and the kinetic energy is |r|² / 2.
 */
public interface MetricFactor {
    MetricFactor IDENTITY = new MetricFactor() {
        @Override
        public void drift(double time, double[] r, double[] x) {
            for (int k = 0; k < x.length; k++) x[k] += time * r[k];
        }

        @Override
        public void force(double[] gradient, double[] force) {
            System.arraycopy(gradient, 0, force, 0, force.length);
        }
    };

    /** x += time · L r. */
    void drift(double time, double[] r, double[] x);

    /** force = Lᵀ gradient. */
    void force(double[] gradient, double[] force);
}
