package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.mixrate.cli.plot.Rule;

/** The key above a plot, with one entry for each label in any of its panels. */
final class Legend {
    private static final double SAMPLE = 26;
    private static final double GAP = 6;
    private static final double BETWEEN = 18;

    private final Map<String, BiConsumer<Element, Box>> samples = new LinkedHashMap<>();
    private final List<String> rules = new ArrayList<>();

    /** Adds an entry, whose sample is drawn in the box that it is given. */
    void add(String label, BiConsumer<Element, Box> sample) {
        if (!label.isEmpty()) samples.putIfAbsent(label, sample);
    }

    void add(Rule rule) {
        if (rule.label().isEmpty() || rules.contains(rule.label())) return;
        rules.add(rule.label());
        add(rule.label(), (group, box) -> pen(rule).draw(group, across(box, rule.vertical(), 0.5)));
    }

    Pen pen(Rule rule) {
        return rule.label().isEmpty() ? Pen.GUIDE : Pen.forRule(rules.indexOf(rule.label()));
    }

    static Outline across(Box box, boolean vertical, double share) {
        return vertical
                ? new Outline().move(box.x(share), box.top()).line(box.x(share), box.bottom())
                : new Outline().move(box.left(), box.y(share)).line(box.right(), box.y(share));
    }

    /** Flows the entries between two edges, and gives the room that they took. */
    Box paint(Element group, double left, double right) {
        double x = left;
        double top = 0;
        double bottom = 0;
        double widest = 0;
        for (Map.Entry<String, BiConsumer<Element, Box>> entry : samples.entrySet()) {
            List<String> lines = Lettering.wrap(entry.getKey(), right - left - SAMPLE - GAP, 3);
            double width = SAMPLE + GAP + Lettering.widest(lines);
            if (x > left && x + width > right) {
                x = left;
                top = bottom + 3;
            }
            entry.getValue().accept(group, new Box(x, top + 1.5, SAMPLE, 14));
            bottom = Math.max(bottom, Lettering.write(group, lines, x + SAMPLE + GAP, top, "start"));
            widest = Math.max(widest, x + width - left);
            x += width + BETWEEN;
        }
        return new Box(left, 0, widest, samples.isEmpty() ? 0 : bottom + 6);
    }
}
