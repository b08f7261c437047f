package org.mixrate.cli.svg;

/** The data of an SVG path. */
final class Outline {
    private final StringBuilder data = new StringBuilder();

    Outline move(double x, double y) {
        return step('M', x, y);
    }

    Outline line(double x, double y) {
        return step('L', x, y);
    }

    Outline box(Box box) {
        move(box.left(), box.top());
        data.append('H').append(pixels(box.right()));
        data.append('V').append(pixels(box.bottom()));
        data.append('H').append(pixels(box.left()));
        return close();
    }

    Outline close() {
        data.append('Z');
        return this;
    }

    boolean isEmpty() {
        return data.isEmpty();
    }

    private Outline step(char command, double x, double y) {
        data.append(command).append(pixels(x)).append(' ').append(pixels(y));
        return this;
    }

    /** To a hundredth, which no enlargement in print reveals. */
    static String pixels(double value) {
        long hundredths = Math.round(Math.abs(value) * 100);
        String whole = (value < 0 ? "-" : "") + hundredths / 100;
        long rest = hundredths % 100;
        return rest == 0 ? whole : whole + (rest < 10 ? ".0" : ".") + rest;
    }

    @Override
    public String toString() {
        return data.toString();
    }
}
