package org.mixrate.math;

/** The margins that quadrature on the line keeps over rounding. They are chosen by judgement. */
public final class Rounding {
    /** The relative error that rounding may leave in the result of a short computation. */
    public static final double RELATIVE = 1e-13;

    /** Two computed numbers this close, relative to their size, are one number seen through rounding. */
    public static final double SAME = 1e-12;

    /** An angle this near to ±π lies on the seam where the ends of the circle meet. */
    public static final double SEAM = 1e-9;

    /** A distance from a point must be this many ulps to show a power law, since it then has four digits. */
    public static final double DISTANCE_ULPS = 1e4;

    /** A cell must be this many ulps wide, so that rounding hardly moves its nodes. */
    public static final double CELL_ULPS = 1e5;

    /** The same for an interval across which differences are taken, as they magnify rounding. */
    public static final double DIFFERENCE_ULPS = 1e6;

    private Rounding() {}
}
