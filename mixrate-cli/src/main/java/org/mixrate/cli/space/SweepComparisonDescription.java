package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Ranking;
import org.mixrate.cli.describe.Ranking.Bracket;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SweepComparison;
import org.mixrate.result.SweepComparison.Entry;
import org.mixrate.result.Verdict;

/** Ranks written updates by their bulk rates. One beats another only if the intervals do not overlap. */
final class SweepComparisonDescription extends Description<SweepComparison> {
    static final String WORK = "Work is the arithmetic operations that mixrate counts for a sweep, with its draws and"
            + " both arms of each if. Another program's times may be in other proportions.";

    /** The counts of operations are rough, so a gain per work must outlast an error of this factor. It is a judgement. */
    private static final double COST_ERROR = 2;

    private final List<String> names;
    private final List<Integer> rows;

    SweepComparisonDescription(List<String> names, SweepComparison comparison) {
        super("Which update is better?", Subject.plain(String.join(" and ", names), new Fields()), comparison);
        this.names = names;
        rows = Table.indices(comparison.sweeps().size());
    }

    private Entry entry(int row) {
        return result.sweeps().get(row);
    }

    /** An update whose bulk rate could not be measured was too slow for that, and its lower limit says how slow. */
    private Bracket bulk(int row) {
        SpaceRate rate = entry(row).rate();
        Optional<Interval> ends = rate.bulkInterval();
        OptionalDouble lower = ends.isPresent() ? OptionalDouble.of(ends.get().lower()) : rate.rateLower();
        return new Bracket(
                names.get(row),
                Verdict.UNDECIDED,
                lower,
                ends.stream().mapToDouble(Interval::upper).findAny());
    }

    /** Updates with different laws do different jobs, so none is the best. */
    private boolean isRanked() {
        return !result.partial() && result.doubts().isEmpty();
    }

    private Ranking perSweep() {
        return Ranking.of(rows.stream().map(this::bulk).toList());
    }

    private Optional<String> bestPerWork() {
        return rows.stream()
                .filter(row -> rows.stream().allMatch(other -> other.equals(row) || beatsPerWork(row, other)))
                .map(names::get)
                .findFirst();
    }

    /** Faster per sweep and no dearer, or else faster per work whatever the error in the two counts. */
    private boolean beatsPerWork(int row, int other) {
        double gain = Math.log(bulk(row).upper().orElse(1))
                / Math.log(bulk(other).lower().orElse(0));
        double cost = (double) entry(row).operations() / (double) entry(other).operations();
        return (gain > 1 && cost <= 1) || gain > COST_ERROR * cost;
    }

    private double halvingWork(int row) {
        double sweeps = Math.log(0.5) / Math.log(entry(row).rate().bulkRate().orElse(Double.NaN));
        return sweeps * (double) entry(row).operations();
    }

    private Fields costs(int row) {
        Entry entry = entry(row);
        return new Fields()
                .add("operationsPerSweep", entry.operations())
                .add("halvingWork", Value.rough(halvingWork(row)))
                .add("burnin", Value.count(entry.burnin().steps()))
                .add("burninLower", Value.count(entry.burnin().stepsLower()))
                .add("burninReason", entry.burnin().cause())
                .add("autocorrelationTime", Value.estimate(entry.autocorrelationTime()))
                .add("autocorrelationTimeError", Value.error(entry.autocorrelationTime()));
    }

    private Fields figures(int row) {
        SpaceRate rate = entry(row).rate();
        return new Fields()
                .add("update", names.get(row))
                .add("rate", Value.exact(rate.rate()))
                .add("rateLower", Value.exact(rate.rateLower()))
                .add("bulkRate", Value.exact(rate.bulkRate()))
                .addAll(costs(row));
    }

    @Override
    protected Fields fields() {
        List<Fields> updates = rows.stream()
                .map(row -> figures(row)
                        .add("bulkInterval", Value.ends(entry(row).rate().bulkInterval()))
                        .add("reason", entry(row).rate().cause())
                        .addEvidence(entry(row).rate()))
                .toList();
        return new Fields()
                .add("bestPerStep", Value.words(perSweep().winner().filter(any -> isRanked())))
                .add("bestPerWork", Value.words(bestPerWork().filter(any -> isRanked())))
                .add("sharedCoordinates", Value.names(result.shared()))
                .addReasons("warning", result.doubts())
                .add("updates", new Value.Series(updates));
    }

    @Override
    public Table<Fields> table() {
        return Table.rowsOf(rows.stream().map(this::figures).toList());
    }

    @Override
    protected void tell(Story story) {
        if (result.partial()) {
            story.say("Not every update was measured, so they cannot be ranked.");
        } else if (!result.doubts().isEmpty()) {
            story.say("These updates do not sample the same law, so they are not ranked.");
            result.warnings().forEach(story::say);
        } else if (perSweep().leader().isEmpty()) {
            story.say("No bulk rate was found for any of the updates, so they cannot be ranked by rate.");
        } else {
            story.say("Per sweep, " + perSweep().verdict())
                    .say(bestPerWork()
                            .map(name -> "For the work that it takes, " + name + " converges fastest.")
                            .orElse("For the work that they take, none is surely the fastest."))
                    .say("That is by the bulk rate, which a typical run sees.");
        }
        story.summarise(new Table<>(rows)
                .column("update", row -> new Value.Words(names.get(row)))
                .column("bulk rate per sweep", row -> bulk(row).range())
                .counts("work per sweep", row -> entry(row).operations())
                .column("burn-in", row -> Value.count(entry(row).burnin().steps()))
                .column("τ", row -> Value.estimate(entry(row).autocorrelationTime())));
        story.explain("The smaller the rate, the faster; each is a 95% interval. The burn-in is in sweeps, from "
                + Phrases.STANS_STARTS + " to 0.1 sd, and τ is the longest autocorrelation time. " + WORK);
        for (int row : rows) {
            Entry entry = entry(row);
            List<String> remarks = new ArrayList<>();
            if (entry.rate().rate().isEmpty()) remarks.add(RateDescription.withheld("update", entry.rate()));
            if (entry.burnin().steps().isEmpty()
                    && !entry.burnin().cause().equals(entry.rate().cause()))
                remarks.add("No burn-in was found, because " + entry.burnin().reason() + ".");
            remarks.addAll(entry.rate().notes());
            if (!remarks.isEmpty()) story.add(names.get(row) + ": " + String.join(" ", remarks));
        }
        close(story);
    }

    Picture draw() {
        return Picture.ofBars(
                "The updates side by side",
                "The work to halve what a typical run remembers, so shorter is better. These are estimates.",
                "operations",
                Bars.each(rows, names::get, row -> Value.rough(halvingWork(row))),
                table());
    }
}
