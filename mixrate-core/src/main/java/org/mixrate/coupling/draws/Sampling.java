package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.OtherMode;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** Draws from chains that start where the pilot run's ended. */
public final class Sampling {
    /** Chains report, and can be stopped with their draws kept, after every so many steps. */
    private static final int STRETCH = 250;

    private Sampling() {}

    /** What the draws were made with. */
    public record Method(String sampler, OptionalDouble step, Optional<Mass.Given> mass) {}

    /** Refuses a number of draws that cannot be made. */
    public static void check(int outputs, int draws) {
        DrawTable.check(outputs, draws);
    }

    /** An answer without draws. */
    public static Sample interrupted(String sampler) {
        return none(sampler, "There are no draws, because " + Budget.Stopped.REASON + " during the warm-up.", true);
    }

    /** The same, with any reason as its warning. */
    public static Sample none(String sampler, String warning, boolean partial) {
        return new Sample(
                new DrawTable(0, 1, 1, 0, false),
                List.of(),
                sampler,
                OptionalDouble.empty(),
                Optional.empty(),
                Double.NaN,
                0,
                List.of(warning),
                partial,
                List.of());
    }

    public static Sample of(SpaceChain chain, Method method, int draws, Budget whole) {
        Budget budget = whole.on(Budget.Part.SAMPLE);
        SpaceKernel kernel = chain.kernel();
        int chains = Sample.chainsFor(draws);
        Reference reference = chain.reference();
        // The pilot's draws are from the target already; a peak is not, and a biased chain has a law of its own.
        int warmup = chain.isBiased() || reference.doubt().isPresent()
                ? Math.max(STRETCH, (draws + chains - 1) / chains / 2)
                : 20;
        DrawTable store =
                new DrawTable(kernel.outputs().size(), chains, draws, warmup, kernel instanceof SampledKernel);
        Ensemble ensemble = new Ensemble(reference.starts(chains, OtherMode::share), budget);
        ensemble.run(kernel, warmup);
        int done = 0;
        try {
            while (done < store.room()) {
                budget.progress().report("draw " + Numbers.count((long) done * chains) + " of " + Numbers.count(draws));
                int steps = Math.min(STRETCH, store.room() - done);
                ensemble.run(kernel, steps, 1, store.from(done));
                done += steps;
            }
        } catch (Budget.Stopped stopped) {
            if (done == 0) throw stopped;
        }
        store.close((int) Math.min(draws, (long) done * chains));
        double acceptance =
                IntStream.range(0, store.count()).mapToDouble(store::acceptance).sum() / store.count();
        budget.progress().report("summarising");
        Summaries summaries = new Summaries(store);
        Sample.Summary[] rows = new Sample.Summary[kernel.outputs().size()];
        budget.workers()
                .forEach(
                        rows.length,
                        k -> rows[k] = summaries.of(kernel.outputs().get(k), k));
        long diverged = store.divergences();
        Diagnostics checks = new Diagnostics(chain, store, List.of(rows), diverged, acceptance);
        List<String> warnings = new ArrayList<>(checks.warnings());
        List<Sample.Check> passed = new ArrayList<>(checks.passed());
        boolean escaped = ensemble.hasEscaped();
        List<Sample.Summary> summary = List.of(rows);
        List<String> notes = new ArrayList<>(reference.notes());
        try {
            budget.progress().report("checking the moments");
            MissingMoments withholding = new MissingMoments(chain, store, summary, budget.branch(-1));
            summary = withholding.rows();
            notes.addAll(Reason.texts(withholding.omissions));
            warnings.addAll(withholding.warnings());
            if (withholding.warnings().isEmpty()) passed.add(Sample.Check.MOMENTS);
        } catch (Budget.Stopped stopped) {
            warnings.add("Whether the means exist was not checked, because " + Budget.Stopped.REASON + ".");
        }
        if (escaped) {
            warnings.add(0, "The draws are of no use, because " + Equilibration.ESCAPE + ".");
            passed.clear();
        }

        if (diverged > 0 && diverged <= Diagnostics.DIVERGING * store.count())
            notes.add(Diagnostics.divergence(diverged, store.count()));
        return new Sample(
                store,
                summary,
                method.sampler(),
                method.step(),
                method.mass(),
                acceptance,
                diverged,
                warnings,
                store.count() < draws,
                notes,
                passed);
    }
}
