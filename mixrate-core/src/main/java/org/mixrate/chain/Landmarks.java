package org.mixrate.chain;

import java.util.List;

/**
 * The places inside the support where a formula can do something that probing would miss.
 *
 * @param centres ascending points around which the log density may have a feature of any width, such as a narrow mode
 * @param breaks ascending points where it may fail to be smooth: a kink, a jump, a pole or the edge of a gap
 * @param complete false if the formula has more breaks than are listed, as {@code floor(x)} has
 * @param periodic whether the formula has a periodic part, whose centres recur without end and are not all listed
 */
public record Landmarks(List<Double> centres, List<Double> breaks, boolean complete, boolean periodic) {
    public Landmarks {
        centres = List.copyOf(centres);
        breaks = List.copyOf(breaks);
    }
}
