package org.mixrate.lang.quantile;

import java.util.List;

/**
 * For each power of v in the {@link CornishFisher} expansion, the degree in w that is kept. Up to this v and this |w|,
 * the terms that are left out sum to less than 4e-13, whatever the skew.
 */
record Truncation(double mostVariance, double reach, List<Integer> degrees) {
    /** For a beta, which beyond it needs a slow inversion. */
    static final Truncation LONG = new Truncation(1.0 / 25, 2.0 / 3, List.of(16, 16, 12, 12, 8, 8, 4, 4));

    /** For a gamma, which has a table too. */
    static final Truncation SHORT = new Truncation(1.0 / 64, 0.42, List.of(12, 12, 8, 8, 4, 4));
}
