package org.mixrate.cli.svg;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.List;
import org.mixrate.cli.plot.Axis;

/** Blue above 0 and red below, equally deep at equal distances, and the bar that explains them. */
final class Diverging {
    /** The room for the bar and its texts. */
    static final double WIDTH = 84;

    /** ColorBrewer's RdBu, which is safe for the colour-blind. */
    private static final int[] STOPS = {
        0xb2182b, 0xd6604d, 0xf4a582, 0xfddbc7, 0xf7f7f7, 0xd1e5f0, 0x92c5de, 0x4393c3, 0x2166ac
    };

    private static final int SHADES = 48;
    private static final double THICKNESS = 12;

    /** Negative values deeper than this many times the largest positive one share a colour, or blue would fade out. */
    private static final double LOPSIDED = 2;

    private final double reach;
    private final Scale scale;
    private final boolean saturated;

    Diverging(String label, DoubleSummaryStatistics values) {
        double high = Math.max(0, values.getMax());
        double low = Math.max(0, -values.getMin());
        double needed = high > 0 ? Math.max(high, Math.min(low, LOPSIDED * high)) : low;
        this.reach = needed > 0 ? roundedUp(needed) : 1;
        this.saturated = low > reach;
        double top = high > 0 ? roundedUp(high) : low > 0 ? 0 : reach;
        double bottom = low > 0 ? -Math.min(reach, roundedUp(low)) : 0;
        this.scale = new Scale(Axis.of(label, Axis.Kind.LINEAR).between(bottom, top), values);
    }

    private static double roundedUp(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(2, RoundingMode.CEILING))
                .doubleValue();
    }

    /** One of a limited number of shades, so that cells can share a path. */
    String colour(double value) {
        double depth = Math.round(Math.max(-1, Math.min(1, value / reach)) * SHADES) / (double) SHADES;
        double place = (depth + 1) / 2 * (STOPS.length - 1);
        int stop = Math.min((int) place, STOPS.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (STOPS[stop] >> shift) & 0xff;
            int to = (STOPS[stop + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (place - stop) * (to - from)) << shift;
        }
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }

    /** Draws the bar upright beside the frame, or level beneath the panel's bottom, and gives the new bottom. */
    double paint(Element group, Box frame, double bottom, boolean beside) {
        Box bar = beside
                ? new Box(frame.right() + 18, frame.top() + 24, THICKNESS, frame.height() - 24)
                : new Box(frame.left(), bottom + 10, frame.width(), THICKNESS);
        Element shades = group.add("g").set("shape-rendering", "crispEdges");
        for (int i = 0; i < SHADES; i++) {
            double start = (double) i / SHADES;
            // Each shade runs to the end under the next, so that no seam shows.
            Box rest = beside
                    ? new Box(bar.left(), bar.top(), THICKNESS, bar.height() * (1 - start))
                    : new Box(bar.x(start), bar.top(), bar.width() * (1 - start), THICKNESS);
            shades.rectangle(rest).set("fill", colour(scale.from + (scale.to - scale.from) * (i + 0.5) / SHADES));
        }
        group.stroke(new Outline().box(bar), Pen.FAINT, 0.5);
        if (!beside) return Axes.bottom(group, scale, bar, true);
        Lettering.write(group, List.of(scale.axis.label()), bar.left(), frame.top() - 3, "start");
        Ticks ticks = Ticks.vertical(scale, bar.height());
        for (int i = 0; i < ticks.values().size(); i++) {
            double y = bar.y(scale.share(ticks.values().get(i)));
            group.stroke(new Outline().move(bar.right(), y).line(bar.right() + 4, y), Pen.FAINT, 1);
            Lettering.write(group, ticks.texts().get(i), bar.right() + 7, y + Lettering.DROP, "start");
        }
        return bottom;
    }

    /** Tells of values beyond the bar's end, if there are any. */
    void enter(Legend legend) {
        if (!saturated) return;
        legend.add(
                Ticks.text(BigDecimal.valueOf(-reach)) + " or less",
                (group, box) -> group.rectangle(box).set("fill", colour(-reach)));
    }
}
