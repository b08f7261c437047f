package org.mixrate.cli.svg;

import java.util.List;

/** Draws the ticks, labels and headings around a frame. */
final class Axes {
    /** The room to the right of a frame, for half of its last tick's text. */
    static final double OVERHANG = 14;

    private static final double TICK = 4;
    private static final double GAP = 7;

    private Axes() {}

    /** The width of a vertical axis of this height. */
    static double margin(Scale scale, double height) {
        Ticks ticks = Ticks.vertical(scale, height);
        return sideways(ticks, height).size() * Lettering.LINE + GAP + Lettering.widest(ticks.texts()) + GAP;
    }

    private static List<String> sideways(Ticks ticks, double height) {
        return Lettering.wrap(ticks.label(), height + 10, 3);
    }

    /** Gives the top of the frame below. */
    static double heading(Element group, String heading, double left, double right) {
        if (heading.isEmpty()) return 8;
        // Bold letters are wider than those that are measured.
        List<String> lines = Lettering.wrap(heading, 0.93 * (right - left), 2);
        return Lettering.write(group.add("g").set("font-weight", "bold"), lines, left, 2, "start") + 8;
    }

    static void left(Element group, Scale scale, Box frame, boolean grid) {
        Ticks ticks = Ticks.vertical(scale, frame.height());
        Outline marks = Legend.across(frame, true, 0);
        for (int i = 0; i < ticks.values().size(); i++) {
            double share = scale.share(ticks.values().get(i));
            double y = frame.y(share);
            if (grid) group.stroke(Legend.across(frame, false, share), Pen.GRID, 1);
            marks.move(frame.left() - TICK, y).line(frame.left(), y);
            Lettering.write(group, ticks.texts().get(i), frame.left() - GAP, y + Lettering.DROP, "end");
        }
        group.stroke(marks, Pen.FAINT, 1);
        Element turned = group.add("g").set("transform", "rotate(-90)");
        Lettering.write(turned, sideways(ticks, frame.height()), -frame.y(0.5), 0, "middle");
    }

    /** Gives the bottom of what was drawn. An axis without words shares those of the panel below. */
    static double bottom(Element group, Scale scale, Box frame, boolean worded) {
        Ticks ticks = Ticks.horizontal(scale, frame.width());
        Outline marks = Legend.across(frame, false, 0);
        double baseline = frame.bottom() + TICK + 3 + Lettering.SIZE;
        for (int i = 0; i < ticks.values().size(); i++) {
            double x = frame.x(scale.share(ticks.values().get(i)));
            marks.move(x, frame.bottom()).line(x, frame.bottom() + TICK);
            String text = ticks.texts().get(i);
            double inside = Math.min(x, frame.right() + OVERHANG - Lettering.width(text) / 2);
            if (worded) Lettering.write(group, text, inside, baseline, "middle");
        }
        group.stroke(marks, Pen.FAINT, 1);
        if (!worded) return frame.bottom();
        List<String> label = Lettering.wrap(ticks.label(), frame.width(), 2);
        return Lettering.write(group, label, frame.x(0.5), baseline + GAP, "middle");
    }
}
