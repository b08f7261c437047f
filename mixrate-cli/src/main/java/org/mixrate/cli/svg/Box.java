package org.mixrate.cli.svg;

/** A rectangle, in pixels from the top left. */
record Box(double left, double top, double width, double height) {
    double right() {
        return left + width;
    }

    double bottom() {
        return top + height;
    }

    boolean overlaps(Box other) {
        return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
    }

    double x(double share) {
        return left + share * width;
    }

    /** Shares count upward, as on an axis. */
    double y(double share) {
        return bottom() - share * height;
    }
}
