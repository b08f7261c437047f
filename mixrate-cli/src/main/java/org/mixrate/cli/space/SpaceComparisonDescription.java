package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.mixrate.cli.describe.ComparisonDescription;
import org.mixrate.cli.describe.Ranking.Bracket;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceComparison.Entry;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** Ranks samplers in R^d. One beats another only if the intervals of their bulk rates do not overlap. */
final class SpaceComparisonDescription extends ComparisonDescription<Entry> {
    private final SpaceSetup.Sampled setup;

    SpaceComparisonDescription(SpaceSetup.Sampled setup, SpaceComparison comparison) {
        super(setup.target(), comparison, comparison.samplers());
        this.setup = setup;
    }

    @Override
    protected SpaceRateDescription rate(Entry entry) {
        String name = entry.sampler().toString();
        return new SpaceRateDescription(
                Subject.plain(name, setup.plainFields().add("sampler", name)), Optional.empty(), entry.rate());
    }

    @Override
    protected Fields details(Entry entry) {
        return costs(entry)
                .add("intervalPerGradient", perGradient(entry.rate().interval(), entry))
                .add("bulkIntervalPerGradient", perGradient(entry.rate().bulkInterval(), entry));
    }

    @Override
    protected Fields row(Entry entry) {
        SpaceRateDescription rate = rate(entry);
        return new Fields()
                .add("sampler", entry.sampler().toString())
                .addAll(rate.row())
                .addAll(rate.extraColumns())
                .addAll(costs(entry));
    }

    private Fields costs(Entry entry) {
        Value bulkRate = Value.exact(entry.perWork(entry.rate().bulkRate()));
        Fields burnin = new Fields()
                .add("burninLower", Value.count(entry.burnin().stepsLower()))
                .add("burninReason", entry.burnin().cause());
        return costs(entry, new Fields().add("bulkRatePerGradient", bulkRate), burnin);
    }

    private static Value perGradient(Optional<Interval> interval, Entry entry) {
        double root = 1 / entry.meanWork();
        return Value.ends(
                interval.map(ends -> new Interval(Math.pow(ends.lower(), root), Math.pow(ends.upper(), root))));
    }

    /** A sampler whose bulk rate could not be measured was too slow for that, and its lower limit says how slow. */
    @Override
    protected Bracket ranked(Entry entry, boolean perGradient) {
        Optional<Interval> bulk = entry.rate().bulkInterval();
        OptionalDouble lower = bulk.isPresent()
                ? OptionalDouble.of(bulk.get().lower())
                : entry.rate().rateLower();
        OptionalDouble upper = bulk.stream().mapToDouble(Interval::upper).findAny();
        return bracket(entry, Verdict.UNDECIDED, lower, upper, perGradient);
    }

    /** A sampler whose true rate is surely better than that of the fastest in the bulk. */
    private Optional<String> contradiction(boolean perGradient) {
        List<Bracket> rates =
                entries.stream().map(entry -> trueRate(entry, perGradient)).toList();
        Optional<String> fastest = ranking(perGradient).winner();
        double least = rates.stream()
                .filter(rate -> fastest.equals(Optional.of(rate.sampler())))
                .mapToDouble(rate -> rate.lower().orElse(0))
                .findFirst()
                .orElse(0);
        return rates.stream()
                .filter(rate -> rate.upper().orElse(1) < least)
                .map(Bracket::sampler)
                .findFirst();
    }

    @Override
    protected Optional<String> winner(boolean perGradient) {
        return super.winner(perGradient)
                .filter(any -> !result.partial() && contradiction(perGradient).isEmpty());
    }

    @Override
    protected void tell(Story story, Table<Entry> names) {
        if (result.partial()) {
            story.say("Not every sampler was measured, so they cannot be ranked.");
        } else if (sayRanking(story, "bulk rate")) {
            story.say("That is by the bulk rate, which a typical run sees.");
            Optional<String> faster = contradiction(false).or(() -> contradiction(true));
            faster.ifPresent(other ->
                    story.say("But from the worst start " + other + " is faster, so neither is best in every way."));
        }
        story.summarise(
                names.column("bulk rate per step", entry -> ranked(entry, false).range())
                        .column("per gradient", entry -> ranked(entry, true).range())
                        .column("true rate", entry -> trueRate(entry, false).range())
                        .column("accepts", entry -> Value.figure(entry.rate().acceptance(), Digits::percent))
                        .column("burn-in", entry -> Value.count(entry.burninSteps()))
                        .column("τ", entry -> Value.rough(time(entry))));
        story.explain(
                "The smaller the rate, the faster; each is a 95% interval, and the true rate holds from every start. A step that needs no gradient counts as one."
                        + " The burn-in is in steps, from " + Phrases.STANS_STARTS
                        + " to 0.1 sd, and τ is the longest autocorrelation time of any parameter, on its own scale.");
        for (Entry entry : entries) {
            SpaceRate rate = entry.rate();
            List<String> remarks = new ArrayList<>();
            if (entry.sampler().proposalDensity().isPresent()) remarks.add("It takes no mass.");
            if (rate.resonant()) remarks.add("It resonates: " + SpaceRateDescription.RESONANCE + ".");
            if (rate.rate().isEmpty()) remarks.add(RateDescription.withheld("sampler", rate));
            if (entry.burninSteps().isEmpty() && !entry.burnin().cause().equals(rate.cause()))
                remarks.add("No burn-in was found, because " + entry.burnin().reason() + ".");
            remarks.addAll(rate.notes());
            if (!remarks.isEmpty()) story.add(entry.sampler() + ": " + String.join(" ", remarks));
        }
    }

    private double time(Entry entry) {
        return entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN);
    }

    Picture draw() {
        Table<Integer> data = table().numbered();
        ToDoubleFunction<Entry> halving =
                entry -> Math.log(0.5) / Math.log(entry.rate().bulkRate().orElse(Double.NaN));
        ToDoubleFunction<Entry> burnin = entry ->
                entry.burninSteps().isPresent() ? (double) entry.burninSteps().getAsLong() : Double.NaN;
        List<Bars> panels = List.of(
                bars(data, "halvingWork", "to halve what a typical run remembers", halving),
                bars(data, "burninWork", "for the burn-in", burnin),
                bars(data, "effectiveDrawWork", "for one effective draw of the slowest parameter", this::time));
        String caption =
                "What each sampler needs, so shorter is better. These are estimates, and the burn-in is a 95% upper limit.";
        return new Picture("The samplers side by side", caption, new Plot(1, panels), data);
    }

    /** A panel of the work for so many steps. It is also added to the data, under the key. */
    private Bars bars(Table<Integer> data, String key, String purpose, ToDoubleFunction<Entry> steps) {
        Function<Entry, Value.Figure> work = entry -> Value.rough(entry.meanWork() * steps.applyAsDouble(entry));
        data.column(key, row -> work.apply(entries.get(row)));
        List<Bars.Bar> bars = Bars.each(entries, entry -> entry.sampler().toString(), work);
        return new Bars("Work " + purpose, Axis.linear("units of work"), bars);
    }
}
