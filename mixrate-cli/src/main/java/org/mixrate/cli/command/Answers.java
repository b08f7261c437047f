package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.describe.ProofDescription;
import org.mixrate.cli.describe.SampleDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.output.CertificateFile;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.picture.SampleGallery;
import org.mixrate.cli.picture.ShownOutputs;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.proof.Proof;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.RateResult;
import org.mixrate.result.Sample;

/**
 * Puts a question to a chain. The flags that mean the same for every kind of chain are read here. A kind reads its own
 * states and observables, and adds its detail to the question's description.
 */
public abstract class Answers {
    protected final Arguments arguments;

    protected Answers(Arguments arguments) {
        this.arguments = arguments;
    }

    public final Report to(Question question) {
        Optional<TunedFirst> tuning = tunedFirst();
        if (tuning.isPresent() && question != Question.TUNE && SamplerFlags.lacksSetting(arguments))
            return tuning.get().answer(question, arguments);
        return switch (question) {
            case RATE ->
                arguments.has(OutputFlags.PROVE)
                        ? provedRate(arguments.required(OutputFlags.PROVE, CertificateFile::new))
                        : rate();
            case PROFILE -> profile();
            case CURVATURE -> curvature();
            case BURNIN -> burnin(new Objective.Burnin(start(), GoalFlags.tolerance(arguments)));
            case RUNLENGTH -> runLength(GoalFlags.runGoal(arguments));
            case TUNE -> tune(SamplerFlags.family(arguments));
            case COMPARE -> compare(SamplerFlags.samplers(arguments));
            case INSPECT -> inspect();
            case SAMPLE -> sample();
        };
    }

    /** How a sampler without its step is tuned; empty for a kind of chain that has no sampler. */
    protected Optional<TunedFirst> tunedFirst() {
        return Optional.empty();
    }

    private Report provedRate(CertificateFile file) {
        Report numerical = rate();
        Proof proof = prove((RateResult) numerical.result());
        if (proof instanceof Proof.Missing missing) return ProofDescription.unproved(numerical, missing.cause());
        Proof.Found found = (Proof.Found) proof;
        file.write(found.certificate());
        return ProofDescription.proved(numerical, found.theorem(), file.name());
    }

    /** Tries to prove the result of {@link #rate}. Only a kind of chain that the verifier covers overrides this. */
    protected Proof prove(RateResult numerical) {
        return new Proof.Missing(ProofReason.NOT_COVERED_BY_VERIFIER.of("a chain that is simulated"));
    }

    /** Reads --start. */
    protected abstract Start start();

    protected abstract Report rate();

    protected abstract Report profile();

    protected abstract Report curvature();

    protected abstract Report burnin(Objective.Burnin goal);

    protected abstract Report runLength(RunGoal goal);

    protected abstract Report inspect();

    protected abstract Report sample();

    /** Only a kind of chain that has a target overrides this and {@link #compare}. */
    protected Report tune(SamplerFamily family) {
        throw new InputException(Question.TUNE.noSamplerIn("this"));
    }

    protected Report compare(List<Sampler> samplers) {
        throw new InputException(Question.COMPARE.noSamplerIn("this"));
    }

    /** Describes the draws of a sampler on a target. */
    protected final Report ofSampler(Subject target, Sample sample) {
        Fields read = target.fields().add("sampler", sample.sampler());
        return describe(Subject.plain(sample.sampler() + " on " + target.text(), read), sample, true);
    }

    /** Describes the draws of a written update. */
    protected final Report ofUpdate(Subject update, Sample sample) {
        return describe(update, sample, false);
    }

    private Report describe(Subject subject, Sample sample, boolean proposed) {
        ShownOutputs shown = shown(sample);
        return new SampleDescription("What does the target look like?", subject, sample, shown, proposed)
                .report(() -> SampleGallery.of(sample, shown));
    }

    /** Reads --show. */
    protected final ShownOutputs shown(Sample sample) {
        List<String> names = sample.summary().stream().map(Sample.Summary::name).toList();
        return new ShownOutputs(sample.summary(), names.isEmpty() ? List.of() : SampleFlags.shown(arguments, names));
    }
}
