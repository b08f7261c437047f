package org.mixrate.line.kernel;

import java.util.List;

/**
 * The signed measure K(x, ·) without the rejection atom. On the circle it is defined up to a constant density.
 *
 * @param densities k dz, on intervals that tile the step's reach in no particular order
 * @param atoms the point masses, each of which is its {@link Atom#flow}
 * @param error the estimated error in any (weighted) integral of it; +∞ if it could not be computed
 */
public record Derivative(List<SignedMeasure> densities, List<Atom> atoms, double error) {
    static final Derivative FAILED = new Derivative(List.of(), List.of(), Double.POSITIVE_INFINITY);
}
