package org.mixrate.math;

/** Refines a mesh geometrically toward chosen spots. */
public final class Grading {
    private double[] edges;

    public Grading(double[] edges) {
        this.edges = edges.clone();
    }

    /**
     * Cuts cells until none is wider than {@code finest} plus ({@code ratio} − 1) times its distance from the spot,
     * give or take a half. A spot or a width that is NaN, as that of a step which is never taken, cuts nothing.
     */
    public Grading toward(double spot, double finest, double ratio) {
        DoubleList finer = new DoubleList().addAll(edges);
        for (int i = 0; i + 1 < edges.length; i++) cut(edges[i], edges[i + 1], spot, finest, ratio, finer);
        edges = finer.toSortedSet();
        return this;
    }

    private static void cut(double from, double to, double spot, double finest, double ratio, DoubleList cuts) {
        double distance = Math.max(0, Math.max(from - spot, spot - to));
        if (!(to - from > 1.5 * Math.max(finest, (ratio - 1) * distance))) return;
        double share = spot <= from ? 1 / ratio : spot >= to ? 1 - 1 / ratio : 0.5;
        double at = from + share * (to - from);
        if (!(at > from && at < to)) return;
        cuts.add(at);
        cut(from, at, spot, finest, ratio, cuts);
        cut(at, to, spot, finest, ratio, cuts);
    }

    public double[] edges() {
        return edges.clone();
    }
}
