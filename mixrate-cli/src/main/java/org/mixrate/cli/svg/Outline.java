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
        append(data.append('H'), box.right());
        append(data.append('V'), box.bottom());
        append(data.append('H'), box.left());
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
        append(append(data.append(command), x).append(' '), y);
        return this;
    }

    static String pixels(double value) {
        return append(new StringBuilder(), value).toString();
    }

    /** To a hundredth, which no enlargement in print reveals. */
    private static StringBuilder append(StringBuilder text, double pixels) {
        int hundredths = (int) Math.round(Math.abs(pixels) * 100);
        if (pixels < 0 && hundredths > 0) text.append('-');
        text.append(hundredths / 100);
        int rest = hundredths % 100;
        return rest == 0 ? text : text.append(rest < 10 ? ".0" : ".").append(rest);
    }

    @Override
    public String toString() {
        return data.toString();
    }
}
