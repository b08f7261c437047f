package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.line.BurninAnalysis;
import org.mixrate.line.LineChain;
import org.mixrate.line.LineRateAnalysis;
import org.mixrate.line.RunLengthAnalysis;
import org.mixrate.line.TuningFigures;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Comparison;
import org.mixrate.result.Evidence;

/** The same questions, put to several samplers on one target. */
public final class ComparisonAnalysis {
    private ComparisonAnalysis() {}

    public static Comparison of(Survey survey, List<Sampler> samplers, Workers workers, Progress progress) {
        if (samplers.isEmpty()) throw new InputException("there is no sampler to compare; name at least one");
        List<Comparison.Entry> entries = new ArrayList<>();
        List<Reason> notes = new ArrayList<>();
        for (Sampler sampler : samplers) {
            LineChain chain = LineChain.of(sampler, survey, workers, doing -> progress.report(sampler + ": " + doing));
            double acceptance = TuningFigures.acceptance(chain);
            Comparison.Entry entry = new Comparison.Entry(
                    sampler,
                    LineRateAnalysis.of(chain),
                    acceptance,
                    BurninAnalysis.of(chain, Start.DEFAULT, Tolerance.DEFAULT)
                            .burnin()
                            .steps(),
                    RunLengthAnalysis.of(chain, survey.target().parameter(), RunGoal.DEFAULT)
                            .autocorrelationTime(),
                    Resonance.afflicts(chain, acceptance));
            entries.add(entry);
            if (!sampler.adjusted()) notes.add(TuningReason.COMPARED_SAMPLER_BIASED.of(sampler));
            if (entry.resonant())
                notes.add(TuningReason.COMPARED_SAMPLER_RESONATES.of(
                        sampler, survey.target().parameter()));
        }
        return new Comparison(entries, Evidence.NUMERICAL, notes);
    }
}
