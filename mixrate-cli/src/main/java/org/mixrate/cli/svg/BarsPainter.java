package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.mixrate.cli.plot.Bars;

/** Draws {@link Bars}. Each has its name and value above it, where a narrow panel has room for them. */
final class BarsPainter implements Painter {
    private static final double ROW = 36;
    private static final double THICKNESS = 11;

    private final Bars panel;
    private final Scale scale;

    BarsPainter(Bars panel) {
        this.panel = panel;
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        for (Bars.Bar bar : panel.bars()) {
            if (panel.axis().admits(bar.value().value()))
                values.accept(bar.value().value());
        }
        this.scale = new Scale(panel.axis().including(0), values);
    }

    /** Bars are named in place. */
    @Override
    public void enter(Legend legend) {}

    @Override
    public double margin(double width) {
        return Axes.OVERHANG;
    }

    @Override
    public Painted paint(Element group, Slot slot) {
        double top = Axes.heading(group, panel.heading(), slot.margin(), slot.width()) - 4;
        double width = slot.width() - slot.margin() - Axes.OVERHANG;
        double zero = scale.shows(0) ? scale.share(0) : 0;
        Box frame = new Box(slot.margin(), top, width, ROW * panel.bars().size());
        for (int i = 0; i < panel.bars().size(); i++) {
            Bars.Bar bar = panel.bars().get(i);
            String value = bar.value().text();
            double rowTop = top + i * ROW;
            List<String> name = Lettering.wrap(bar.label(), width - Lettering.width(value) - 10, 1);
            Lettering.write(group, name, frame.left(), rowTop, "start");
            Lettering.write(group, List.of(value), frame.right(), rowTop, "end");
            double barTop = rowTop + Lettering.LINE + 1;
            group.rectangle(new Box(frame.left(), barTop, width, THICKNESS)).set("fill", "#f2f2f2");
            if (!scale.shows(bar.value().value())) continue;
            group.rectangle(new Box(
                            frame.x(Math.min(zero, share(bar))),
                            barTop,
                            Math.max(1, width * Math.abs(share(bar) - zero)),
                            THICKNESS))
                    .set("class", "data")
                    .set("fill", colour(i));
        }
        // Without a bar, an axis would show a range that nothing has.
        boolean blank =
                panel.bars().stream().noneMatch(bar -> scale.shows(bar.value().value()));
        return new Painted(frame, blank ? frame.bottom() : Axes.bottom(group, scale, frame, true));
    }

    private String colour(int bar) {
        return Pen.number(panel.alike() ? 0 : bar).colour();
    }

    private double share(Bars.Bar bar) {
        return scale.shows(bar.value().value()) ? scale.share(bar.value().value()) : 0;
    }

    @Override
    public List<HoverValues> traces() {
        List<HoverValues> traces = new ArrayList<>();
        int count = panel.bars().size();
        for (int i = 0; i < count; i++) {
            Bars.Bar bar = panel.bars().get(i);
            double y = 1 - (i + (Lettering.LINE + 1 + THICKNESS / 2) / ROW) / count;
            HoverValues.Spot spot =
                    new HoverValues.Spot(share(bar), y, bar.label(), bar.value().text());
            traces.add(new HoverValues(panel.axis().label(), colour(i), HoverValues.Pick.DOWN, List.of(spot)));
        }
        return traces;
    }
}
