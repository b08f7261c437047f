package org.mixrate.cli.plot;

import java.util.List;

/**
 * Series against two axes.
 *
 * @param heading empty for none
 * @param height as a share of the usual one
 */
public record Chart(String heading, Axis x, Axis y, double height, List<Series> series, List<Rule> rules)
        implements Subplot {
    public static Chart of(Axis x, Axis y, List<Series> series, List<Rule> rules) {
        return new Chart("", x, y, 1, series, rules);
    }

    public static Chart of(Axis x, Axis y, Series series, Rule... rules) {
        return of(x, y, List.of(series), List.of(rules));
    }

    public Chart headed(String words) {
        return new Chart(words, x, y, height, series, rules);
    }

    public Chart withHeight(double share) {
        return new Chart(heading, x, y, share, series, rules);
    }
}
