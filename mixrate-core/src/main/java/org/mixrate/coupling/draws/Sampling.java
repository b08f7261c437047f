package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.coupling.pilot.OtherMode;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** Draws from chains that start where the pilot run's ended. */
public final class Sampling {
    /** Chains report, and can be stopped with their draws kept, after every so many steps. */
    private static final int STRETCH = 250;

    /** Chains that start at draws from the target take only so many steps before their first draw. */
    private static final int SHORT_WARMUP = 20;

    private Sampling() {}

    /**
     * What the draws were made with.
     *
     * @param mostDivergent the share of the paths that may diverge without a warning
     */
    public record Method(String sampler, OptionalDouble step, Optional<Mass.Given> mass, double mostDivergent) {
        public static final Method WRITTEN = new Method("its own update", OptionalDouble.empty(), Optional.empty());

        public Method(String sampler, OptionalDouble step, Optional<Mass.Given> mass) {
            this(sampler, step, mass, Sample.MOST_DIVERGENT);
        }
    }

    /** Refuses a number of draws that cannot be made. */
    public static void check(int outputs, int draws) {
        DrawTable.check(outputs, draws);
    }

    /** An answer without draws. */
    public static Sample interrupted(String sampler) {
        return none(sampler, DrawsReason.WARMUP_INTERRUPTED.of(CommonReason.INTERRUPTED.of()), true);
    }

    /** The same, with any reason as its warning. */
    public static Sample none(String sampler, Reason warning, boolean partial) {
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
                List.of(),
                List.of());
    }

    public static Sample of(SpaceChain chain, Method method, int draws, Budget whole) {
        return of(chain, method, draws, 1, whole);
    }

    /** The same with so many steps for each draw. */
    public static Sample of(SpaceChain chain, Method method, int draws, int thin, Budget whole) {
        Budget budget = whole.on(Budget.Part.SAMPLE);
        SpaceKernel kernel = chain.kernel();
        int chains = Sample.chainsFor(draws);
        Reference reference = chain.reference();
        // The pilot's draws are from the target already; a peak is not, and a biased chain has a law of its own.
        int warmup = chain.traits().biased() || reference.doubt().isPresent()
                ? Math.max(STRETCH, (draws + chains - 1) / chains / 2)
                : SHORT_WARMUP;
        GeneratedDraws generated = new GeneratedDraws(kernel, draws);
        List<String> names = generated.readout.names();
        DrawTable table = new DrawTable(names.size(), chains, draws, warmup, chain.hasTarget());
        table.thin = thin;
        Ensemble ensemble = new Ensemble(reference.starts(chains, OtherMode::due), budget);
        ensemble.run(kernel, warmup);
        int done = 0;
        try {
            while (done < table.room) {
                budget.progress().report("draw " + Numbers.count((long) done * chains) + " of " + Numbers.count(draws));
                int steps = Math.min(Math.max(1, STRETCH / thin), table.room - done);
                ensemble.run(kernel, steps, thin, table.from(done, generated.readout));
                done += steps;
            }
        } catch (Budget.Stopped stopped) {
            if (done == 0) throw stopped;
        }
        table.close((int) Math.min(draws, (long) done * chains));
        double acceptance =
                IntStream.range(0, table.count()).mapToDouble(table::acceptance).sum() / table.count();
        budget.progress().report("summarising");
        List<Sample.Summary> summary = summarise(table, names, budget);
        long diverged = table.divergences();
        Diagnostics checks = new Diagnostics(chain, table, summary, diverged, method.mostDivergent(), acceptance);
        List<Reason> warnings = new ArrayList<>(checks.warnings);
        List<Sample.Check> passed = new ArrayList<>(checks.passed);
        boolean escaped = ensemble.hasEscaped();
        List<Reason> notes = new ArrayList<>(reference.notes());
        notes.addAll(generated.notes(summary, reference, budget));
        try {
            if (reference.hasImproperTail()) {
                summary = summary.stream().map(row -> row.withoutMoments(1)).toList();
            } else {
                budget.progress().report("checking the moments");
                MissingMoments missing = new MissingMoments(chain, generated, table, summary, budget.branch(-1));
                summary = missing.rows();
                notes.addAll(missing.notes);
                warnings.addAll(missing.warnings());
                if (missing.warnings().isEmpty()) passed.add(Sample.Check.MOMENTS);
            }
            // A sampler that chose its own step varies its paths, and has a mass that fits the target.
            if (warnings.isEmpty() && method.step().isEmpty() && Coverage.isComparable(chain)) {
                ControlChains.excess(chain, chains, done, summary, budget.branch(-2))
                        .ifPresent(warnings::add);
                if (!warnings.isEmpty()) passed.remove(Sample.Check.EFFECTIVE_SIZE);
            }
        } catch (Budget.Stopped stopped) {
            if (!passed.contains(Sample.Check.MOMENTS))
                warnings.add(DrawsReason.MOMENTS_UNCHECKED.of(CommonReason.INTERRUPTED.of()));
        }
        if (escaped) {
            warnings.add(0, DrawsReason.DRAWS_USELESS.of(PilotReason.CHAINS_ESCAPED.of()));
            passed.clear();
        }

        if (diverged > 0 && diverged <= method.mostDivergent() * table.count())
            notes.add(DrawsReason.FEW_DIVERGENCES.of(diverged, table.count()));
        return new Sample(
                table,
                summary,
                method.sampler(),
                method.step(),
                method.mass(),
                acceptance,
                diverged,
                warnings,
                table.count() < draws,
                notes,
                passed);
    }

    /** A transformed parameter often repeats one value for many observations, and each value is summarised once. */
    private static List<Sample.Summary> summarise(DrawTable table, List<String> names, Budget budget) {
        Summaries summaries = Summaries.of(table);
        int[] originals = table.originals();
        Sample.Summary[] rows = new Sample.Summary[names.size()];
        budget.workers().forEach(rows.length, k -> {
            if (originals[k] == k) rows[k] = summaries.of(names.get(k), table, k);
        });
        return IntStream.range(0, rows.length)
                .mapToObj(k -> rows[originals[k]].named(names.get(k)))
                .toList();
    }
}
