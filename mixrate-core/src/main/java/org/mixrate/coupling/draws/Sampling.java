package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.coupling.pilot.Peak;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.numerics.Numbers;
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
        Store.check(outputs, draws);
    }

    /** An answer without draws. */
    public static Sample interrupted(String sampler) {
        return none(sampler, "There are no draws, because " + Effort.Stopped.REASON + " during the warm-up.", true);
    }

    /** The same, with any reason as its warning. */
    public static Sample none(String sampler, String warning, boolean partial) {
        return new Sample(
                new Store(0, 1, 1, 0, false),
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

    public static Sample of(SpaceChain chain, Method method, int draws, Effort whole) {
        Effort effort = whole.on(Effort.Part.SAMPLE);
        Kernel kernel = chain.kernel();
        int chains = Sample.chainsFor(draws);
        Reference reference = chain.reference();
        // The pilot's draws are from the target already; a peak is not, and a biased chain has a law of its own.
        int warmup = chain.isBiased() || reference.doubt().isPresent()
                ? Math.max(STRETCH, (draws + chains - 1) / chains / 2)
                : 20;
        Store store = new Store(kernel.outputs().size(), chains, draws, warmup, kernel instanceof SampledKernel);
        Crew crew = new Crew(reference.starts(chains, Peak::share), effort);
        crew.run(kernel, warmup);
        int done = 0;
        try {
            while (done < store.room()) {
                effort.progress().report("draw " + Numbers.count((long) done * chains) + " of " + Numbers.count(draws));
                int steps = Math.min(STRETCH, store.room() - done);
                crew.run(kernel, steps, 1, store.from(done));
                done += steps;
            }
        } catch (Effort.Stopped stopped) {
            if (done == 0) throw stopped;
        }
        store.close((int) Math.min(draws, (long) done * chains));
        double acceptance =
                IntStream.range(0, store.count()).mapToDouble(store::acceptance).sum() / store.count();
        effort.progress().report("summarising");
        Summaries summaries = new Summaries(store);
        Sample.Summary[] rows = new Sample.Summary[kernel.outputs().size()];
        effort.workers()
                .forEach(
                        rows.length,
                        k -> rows[k] = summaries.of(kernel.outputs().get(k), k));
        long diverged = store.divergences();
        Checks checks = new Checks(chain, store, List.of(rows), diverged, acceptance);
        List<String> warnings = new ArrayList<>(checks.warnings());
        List<Sample.Check> passed = new ArrayList<>(checks.passed());
        boolean escaped = crew.hasEscaped();
        List<Sample.Summary> summary = List.of(rows);
        try {
            effort.progress().report("checking the moments");
            Withholding withholding = new Withholding(chain, store, summary, effort.branch(-1));
            summary = withholding.rows();
            warnings.addAll(withholding.warnings());
            if (withholding.warnings().isEmpty()) passed.add(Sample.Check.MOMENTS);
        } catch (Effort.Stopped stopped) {
            warnings.add("Whether the means exist was not checked, because " + Effort.Stopped.REASON + ".");
        }
        if (escaped) {
            warnings.add(0, "The draws are of no use, because " + Settling.ESCAPE + ".");
            passed.clear();
        }
        List<String> notes = new ArrayList<>(reference.notes());
        if (diverged > 0 && diverged <= Checks.DIVERGING * store.count())
            notes.add(Checks.divergence(diverged, store.count()));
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
