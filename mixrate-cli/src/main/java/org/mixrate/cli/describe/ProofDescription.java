package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.mixrate.cli.svg.Legible;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.ProofReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.RateResult;
import org.mixrate.result.Result;

/** Describes a proved rate, or adds to a numerical one why it has no proof. */
public final class ProofDescription {
    private static final String TERMS = "W1 is the 1-Wasserstein distance, and δₓPⁿ the law after n steps from x.";

    private record Outcome(Evidence evidence, List<Reason> caveats, List<Reason> doubts, boolean partial)
            implements Result {}

    private ProofDescription() {}

    /** The answer of {@code verify}. */
    public static Report verified(Theorem theorem) {
        Fields fields = new Fields().add("rate", rate(theorem)).add("theorem", theorem.sentence());
        return new Report(
                "Does this certificate prove its rate?",
                theorem.chain(),
                new Outcome(Evidence.PROVED, List.of(), List.of(), false),
                fields,
                Table.rowOf(fields),
                story -> state(story.say("The certificate holds."), theorem),
                () -> Gallery.of(""));
    }

    /** The report of a numerical rate, with the proved rate in its place. */
    public static Report proved(Report numerical, Theorem theorem, String file) {
        RateResult rate = (RateResult) numerical.result();
        Value.Figure estimate = Value.figure(rate.rate(), Digits::upperBound);
        String lower = rate.rateLower().isPresent()
                ? ", and no valid rate is below "
                        + Digits.lowerBound(rate.rateLower().getAsDouble())
                : "";
        return amended(
                numerical,
                new Outcome(Evidence.PROVED, rate.caveats(), rate.doubts(), rate.partial()),
                new Fields()
                        .add("rate", rate(theorem))
                        .add("numericalRate", estimate)
                        .add("theorem", theorem.sentence()),
                story -> {
                    state(story, theorem);
                    story.add("Numerically, and without proof, the rate is " + estimate.text() + lower + ".");
                    story.close(
                            "The certificate is in " + Legible.text(file) + ", and mixrate verify checks it afresh.");
                });
    }

    /** The report of a numerical rate, with a note on why it is not proved. */
    public static Report unproved(Report numerical, Reason cause) {
        RateResult rate = (RateResult) numerical.result();
        List<Reason> notes = new ArrayList<>(rate.caveats());
        notes.add(ProofReason.NO_PROOF.of(cause));
        boolean partial = rate.partial() || cause.code().equals(ProofReason.PROOF_INTERRUPTED);
        return amended(
                numerical,
                new Outcome(rate.evidence(), notes, rate.doubts(), partial),
                new Fields()
                        .add("numericalRate", Value.exact(rate.rate()))
                        .add("theorem", Value.MISSING)
                        .add("noProof", cause),
                numerical.narration());
    }

    private static Report amended(Report report, Result result, Fields changes, Consumer<Story> narration) {
        Fields row = report.table().numbered().fieldsOf(Optional.of(0));
        return new Report(
                report.title(),
                report.subject(),
                result,
                report.fields().with(changes),
                Table.rowOf(row.with(changes)),
                narration,
                report.gallery());
    }

    private static Value.Figure rate(Theorem theorem) {
        return Value.exact(theorem.rate().doubleValue());
    }

    private static void state(Story story, Theorem theorem) {
        story.say("It is proved that the chain converges at rate "
                + theorem.rate().toPlainString() + " or faster.");
        story.add("Theorem. " + theorem.sentence()).add(TERMS);
    }
}
