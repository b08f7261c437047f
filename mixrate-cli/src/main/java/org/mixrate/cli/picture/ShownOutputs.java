package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.mixrate.cli.view.Table;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample.Summary;

/**
 * Which outputs of a sample come first, where there is no room for all.
 *
 * @param named the places of those that the user chose; empty if none was
 */
public record ShownOutputs(List<Summary> summary, List<Integer> named) {
    /** At most so many places in the summary: as named, or else scalars first, each kind by rising effective size. */
    public List<Integer> first(int room) {
        if (!named.isEmpty()) {
            List<Integer> kept = named.stream().sorted(byEss()).limit(room).toList();
            return named.stream().filter(kept::contains).toList();
        }
        List<Integer> places = new ArrayList<>(Table.indices(summary.size()));
        if (places.isEmpty()) return places;
        places.sort(byEss());
        int slowest = places.get(0);
        // The sort is stable, so each kind stays in order of effective size. A constant tells least.
        places.sort(Comparator.<Integer, Boolean>comparing(k -> summary.get(k).sd() == 0)
                .thenComparing(this::isElement));
        if (places.indexOf(slowest) >= room) places.set(room - 1, slowest);
        return places.subList(0, Math.min(room, places.size()));
    }

    /** The same, with each kind in the model's own order, as a table is read. */
    public List<Summary> rows(int room) {
        List<Integer> places = new ArrayList<>(first(room));
        if (named.isEmpty()) places.sort(Comparator.comparing(this::isElement).thenComparing(k -> k));
        return places.stream().map(summary::get).toList();
    }

    /** A sentence on what is left out, or nothing. */
    public String omission(int room) {
        int all = named.isEmpty() ? summary.size() : named.size();
        if (all <= room) return "";
        String shown = "These are " + room + " of the " + Numbers.count(all);
        return named.isEmpty()
                ? shown + " values: scalars first, then those of least effective size. --show NAMES chooses others."
                : shown + " chosen values, those of least effective size.";
    }

    private Comparator<Integer> byEss() {
        return Comparator.comparingDouble(k -> summary.get(k).leastEss());
    }

    private boolean isElement(int place) {
        return summary.get(place).name().contains("[");
    }
}
