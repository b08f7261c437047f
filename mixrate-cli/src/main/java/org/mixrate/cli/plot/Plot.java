package org.mixrate.cli.plot;

import java.util.List;

/**
 * Panels under one legend.
 *
 * @param columns how many panels stand side by side where there is room
 */
public record Plot(int columns, List<? extends Subplot> panels) {
    /** One above the other. Neighbouring charts with the same x axis label it once. */
    public static Plot of(Subplot... panels) {
        return new Plot(1, List.of(panels));
    }
}
