package org.mixrate.cli.plot;

import java.util.List;

/**
 * A signed quantity on a square grid, in colours that diverge from 0.
 *
 * @param label of the quantity
 * @param grid the ascending centres of the cells, on both axes
 * @param cells row by row, from the lowest y
 * @param marks points drawn over the cells
 */
public record HeatMap(
        String label,
        Axis x,
        Axis y,
        List<? extends PlotValue> grid,
        List<? extends PlotValue> cells,
        List<Series> marks)
        implements Subplot {
    public PlotValue cell(int column, int row) {
        return cells.get(row * grid.size() + column);
    }
}
