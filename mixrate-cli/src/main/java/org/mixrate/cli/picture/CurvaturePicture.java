package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.Support;
import org.mixrate.cli.plot.HeatMap;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Vectors;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;

/** A heat map of κ(x, y). Its grid is halved for as long as the budget allows, and each grid holds the one before. */
final class CurvaturePicture {
    private static final int COARSEST = 3;
    private static final int FINEST = 48;

    /** A map with this many intervals shows all that a page needs. */
    private static final int ENOUGH = 24;

    private static final int BATCH = 24;

    private final PlottedChain plotted;
    private final Window window;
    private final List<Curvature.Entry> marked;

    /** By {@link Cell#key}. */
    private final Map<Integer, Optional<Estimate>> kappas = new HashMap<>();

    /** {@code marked} are pairs to ring on the map. */
    CurvaturePicture(PlottedChain plotted, Window window, List<Curvature.Entry> marked) {
        this.plotted = plotted;
        this.window = window;
        this.marked = marked;
    }

    Picture draw(DrawingBudget budget) {
        int intervals = COARSEST;
        boolean filled = fill(COARSEST, budget);
        while (filled && intervals < FINEST) {
            // A grid is of use only if it is whole, so one that the budget cannot cover is not begun.
            int added = cells(2 * intervals).size() - cells(intervals).size();
            filled = budget.affordable(added) == added && fill(2 * intervals, budget);
            if (filled) intervals *= 2;
        }
        int stride = FINEST / intervals;
        Ruler ruler = window.ruler();
        List<Value.Figure> grid = new ArrayList<>();
        List<Value.Figure> values = new ArrayList<>();
        for (int row = 0; row <= FINEST; row += stride) {
            grid.add(ruler.figure(at(row)));
            for (int column = 0; column <= FINEST; column += stride) {
                values.add(drawn(kappa(new Cell(Math.min(row, column), Math.max(row, column)))));
            }
        }
        Series rings = Series.of(
                "listed pairs",
                Series.Mark.RINGS,
                0,
                marked,
                pair -> ruler.figure(plotted.chain.support().wrap(pair.x())),
                pair -> ruler.figure(plotted.chain.support().wrap(pair.y())));
        HeatMap map = new HeatMap("κ(x, y)", window.axis("x"), window.axis("y"), grid, values, List.of(rings));
        String caption = "Start one copy of the chain at x and another at y. One step takes the share κ(x, y) off the"
                + " distance between their laws: blue where they draw together, red and hatched where they move apart."
                + " On the diagonal κ is 1 − W(x). Each cell shows one point of a " + grid.size() + " by " + grid.size()
                + " grid, so finer features are not seen." + span(values);
        return new Picture("Curvature between two states", caption, Plot.of(map), data(intervals), intervals < ENOUGH);
    }

    private record Row(double x, double y, Optional<Estimate> kappa, boolean listed) {}

    private Table<?> data(int intervals) {
        List<Row> rows = new ArrayList<>();
        for (Cell cell : cells(intervals)) rows.add(new Row(at(cell.column()), at(cell.row()), kappa(cell), false));
        Support support = plotted.chain.support();
        for (Curvature.Entry pair : marked)
            rows.add(new Row(support.wrap(pair.x()), support.wrap(pair.y()), pair.kappa(), true));
        return new Table<>(rows)
                .column("x", row -> Value.exact(row.x()))
                .column("y", row -> Value.exact(row.y()))
                .column("kappa", row -> Value.estimate(row.kappa()))
                .column("error", row -> Value.error(row.kappa()))
                .column("listed", row -> new Value.Truth(row.listed()));
    }

    private static String span(List<Value.Figure> values) {
        List<Value.Figure> known =
                values.stream().filter(value -> Double.isFinite(value.value())).toList();
        if (known.isEmpty()) return "";
        Comparator<Value.Figure> bySize = Comparator.comparingDouble(Value.Figure::value);
        String least = Collections.min(known, bySize).text();
        String most = Collections.max(known, bySize).text();
        return least.equals(most)
                ? " All of them have κ = " + least + "."
                : " On it κ runs from " + least + " to " + most + ".";
    }

    /** A value within its error of 0 has no sign, and so no colour. */
    private static Value.Figure drawn(Optional<Estimate> kappa) {
        Value.Figure figure = Value.estimate(kappa);
        boolean signless =
                kappa.isPresent() && Math.abs(figure.value()) <= kappa.get().error();
        return signless ? new Value.Figure(0, zero -> figure.text()) : figure;
    }

    private double at(int index) {
        return window.grid(index, FINEST);
    }

    private Optional<Estimate> kappa(Cell cell) {
        return kappas.getOrDefault(cell.key(), Optional.empty());
    }

    private static List<Cell> cells(int intervals) {
        List<Cell> cells = new ArrayList<>();
        for (int column = 0; column <= FINEST; column += FINEST / intervals) {
            for (int row = column; row <= FINEST; row += FINEST / intervals) cells.add(new Cell(column, row));
        }
        return cells;
    }

    /** Whether every cell of this grid was computed within the budget. */
    private boolean fill(int intervals, DrawingBudget budget) {
        List<Cell> diagonal = new ArrayList<>();
        List<Cell> apart = new ArrayList<>();
        for (Cell cell : cells(intervals)) {
            if (kappas.containsKey(cell.key()) || !window.allows(at(cell.column())) || !window.allows(at(cell.row())))
                continue;
            (at(cell.column()) == at(cell.row()) ? diagonal : apart).add(cell);
        }
        return fill(diagonal, this::limits, budget) && fill(apart, this::pairs, budget);
    }

    private boolean fill(
            List<Cell> cells, Function<List<Cell>, List<Optional<Estimate>>> compute, DrawingBudget budget) {
        for (int first = 0; first < cells.size(); ) {
            List<Cell> batch = cells.subList(first, first + budget.affordable(Math.min(BATCH, cells.size() - first)));
            if (batch.isEmpty()) return false;
            List<Optional<Estimate>> values =
                    plotted.charged(budget, () -> AdaptiveCurve.compute(batch, compute), batch.size());
            for (int i = 0; i < batch.size(); i++) kappas.put(batch.get(i).key(), values.get(i));
            first += batch.size();
        }
        return true;
    }

    private List<Optional<Estimate>> limits(List<Cell> cells) {
        double[] x = Vectors.of(cells, cell -> at(cell.row()));
        return plotted.convergence.profile(x).points().stream()
                .map(point -> point.figures().map(figures -> new Estimate(1 - figures.w(), figures.error())))
                .toList();
    }

    private List<Optional<Estimate>> pairs(List<Cell> cells) {
        List<Curvature.Pair> pairs = cells.stream()
                .map(cell -> new Curvature.Pair(at(cell.column()), at(cell.row())))
                .toList();
        return plotted.convergence.curvature(pairs).pairs().stream()
                .map(Curvature.Entry::kappa)
                .toList();
    }

    /** Indices on the finest grid, with the column not above the row, as κ is symmetric. */
    private record Cell(int column, int row) {
        /** A record's own hash code takes tens of milliseconds to start. */
        int key() {
            return column * (FINEST + 1) + row;
        }
    }
}
