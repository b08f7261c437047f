package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets and measures text. Widths are estimates for Helvetica, since measuring would need the fonts and AWT. */
final class Lettering {
    static final String FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
    static final double SIZE = 13;
    static final double LINE = 17;

    /** From the middle of a line of figures down to its baseline. */
    static final double DROP = 4.5;

    private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ";
    private static final String LEVEL = "0123456789−n";

    /** Few fonts have every raised digit, and none a lowered g, so these are set from plain letters. */
    private static final Pattern SCRIPT = Pattern.compile("[" + RAISED + "]+|(?<=\\bW)_g\\b");

    private Lettering() {}

    /** Writes one line. The anchor is {@code start}, {@code middle} or {@code end}. */
    static Element write(Element parent, String text, double x, double baseline, String anchor) {
        Element line = parent.add("text").set("x", x).set("y", baseline).set("text-anchor", anchor);
        Matcher script = SCRIPT.matcher(text);
        int done = 0;
        double shift = 0;
        while (script.find()) {
            line.add("tspan").set("dy", -shift).text(text.substring(done, script.start()));
            boolean lowered = script.group().startsWith("_");
            shift = lowered ? 3 : -5;
            line.add("tspan")
                    .set("dy", shift)
                    .set("font-size", 0.75 * SIZE)
                    .text(lowered ? "g" : level(script.group()));
            done = script.end();
        }
        if (done == 0) line.text(text);
        else if (done < text.length()) line.add("tspan").set("dy", -shift).text(text.substring(done));
        return line;
    }

    /** Writes lines downward from {@code top}, and gives their bottom. */
    static double write(Element parent, List<String> lines, double x, double top, String anchor) {
        for (int i = 0; i < lines.size(); i++) write(parent, lines.get(i), x, top + i * LINE + SIZE, anchor);
        return top + lines.size() * LINE;
    }

    /** A whole number as an exponent. */
    static String raised(int power) {
        StringBuilder raised = new StringBuilder();
        for (char c : Integer.toString(power).replace('-', '−').toCharArray()) {
            raised.append(RAISED.charAt(LEVEL.indexOf(c)));
        }
        return raised.toString();
    }

    private static String level(String raised) {
        StringBuilder level = new StringBuilder();
        for (char c : raised.toCharArray()) level.append(LEVEL.charAt(RAISED.indexOf(c)));
        return level.toString();
    }

    static double width(String text) {
        double ems = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (" .,:;'|!ijltfr()[]/-".indexOf(c) >= 0) ems += 0.3;
            else if (RAISED.indexOf(c) >= 0) ems += 0.44;
            else if ("mwMW%@…".indexOf(c) >= 0 || c >= 0x2E80) ems += 0.95;
            else ems += Character.isUpperCase(c) ? 0.72 : 0.57;
        }
        return ems * SIZE;
    }

    static double widest(List<String> lines) {
        double widest = 0;
        for (String line : lines) widest = Math.max(widest, width(line));
        return widest;
    }

    /** At most so many lines of at most this width. An ellipsis stands for what does not fit. */
    static List<String> wrap(String text, double width, int most) {
        List<String> lines = new ArrayList<>();
        String rest = Legible.text(text).strip();
        while (!rest.isEmpty() && lines.size() < most) {
            int fits = fitting(rest, width);
            if (fits < rest.length() && lines.size() == most - 1) {
                lines.add(rest.substring(0, fitting(rest, width - SIZE)) + "…");
            } else {
                int space = fits < rest.length() ? rest.lastIndexOf(' ', fits) : -1;
                int end = space > 0 ? space : fits;
                lines.add(rest.substring(0, end));
                rest = rest.substring(end).strip();
            }
        }
        return lines;
    }

    /** The length of the longest start that fits, and at least one character. */
    private static int fitting(String text, double width) {
        int end = 0;
        while (end < text.length()) {
            int next = text.offsetByCodePoints(end, 1);
            width -= width(text.substring(end, next));
            if (width < 0 && end > 0) break;
            end = next;
        }
        return end;
    }
}
