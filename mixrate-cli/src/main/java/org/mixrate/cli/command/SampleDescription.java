package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.picture.SampleGallery;
import org.mixrate.cli.picture.ShownOutputs;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Summary;

/** Describes a {@link Sample}. */
public final class SampleDescription {
    private static final int MOST_ROWS = 40;

    private final Fields read;
    private final String chain;
    private final Sample sample;
    private final Value.Figure acceptance;

    private SampleDescription(Fields read, String chain, Sample sample, Value.Figure acceptance) {
        this.read = read;
        this.chain = chain;
        this.sample = sample;
        this.acceptance = acceptance;
    }

    /** For a sampler on the target that {@code read} and {@code target} describe. */
    public static SampleDescription ofSampler(Fields read, String target, Sample sample) {
        return new SampleDescription(
                read.add("sampler", sample.sampler()),
                sample.sampler() + " on " + target,
                sample,
                known(sample.acceptance(), Digits::percent));
    }

    /** For a chain that proposes nothing, and so has no acceptance. */
    public static SampleDescription ofChain(Subject subject, Sample sample) {
        return new SampleDescription(subject.fields(), subject.text(), sample, Value.MISSING);
    }

    public Report report(Arguments arguments) {
        List<String> names = sample.summary().stream().map(Summary::name).toList();
        ShownOutputs selection =
                new ShownOutputs(sample.summary(), names.isEmpty() ? List.of() : SampleFlags.shown(arguments, names));
        Table<Summary> figures = figures(new Table<>(sample.summary()));
        Fields summary = new Fields();
        for (Summary row : sample.summary())
            summary.add(
                    row.name(), figures.fieldsOf(Optional.of(row)).add("essCapped", new Value.Truth(row.essCapped())));
        Fields fields = read.add("step", Value.figure(sample.step(), Digits::brief))
                .add("draws", new Value.Count(sample.draws().count()))
                .add("chains", new Value.Count(sample.draws().chains()))
                .add("acceptance", acceptance)
                .add(
                        "divergences",
                        sample.draws().isHamiltonian() ? new Value.Count(sample.divergences()) : Value.MISSING)
                .add("trusted", new Value.Truth(sample.warnings().isEmpty()))
                .add("warnings", Value.sentences(sample.warnings()))
                .add("passed", Value.sentences(new PassedChecks(sample).codes()))
                .add("summary", summary);
        return new Report(sample, fields, table(sample.summary()), () -> story(selection))
                .illustrated(() -> SampleGallery.of(chain, sample, selection));
    }

    private static Table<Summary> table(List<Summary> rows) {
        return figures(new Table<>(rows).column("name", row -> new Value.Name(row.name())));
    }

    private static Table<Summary> figures(Table<Summary> table) {
        return table.column("mean", row -> beside(row.mean(), row))
                .column("meanError", "±", row -> known(row.meanError(), Digits::error))
                .column("sd", row -> Value.rough(row.sd()))
                .column("q5", "5%", row -> beside(row.q5(), row))
                .column("median", row -> beside(row.median(), row))
                .column("q95", "95%", row -> beside(row.q95(), row))
                .column(
                        "rHat",
                        "R-hat",
                        row -> known(row.rHat(), value -> Double.isFinite(value) ? Digits.fixed(value, 3) : "inf"))
                .column("essBulk", "bulk ESS", row -> known(row.essBulk(), value -> Digits.fixed(value, 0)))
                .column("essTail", "tail ESS", row -> known(row.essTail(), value -> Digits.fixed(value, 0)));
    }

    private static Value.Figure known(double value, DoubleFunction<String> rounding) {
        return Double.isNaN(value) ? Value.MISSING : new Value.Figure(value, rounding);
    }

    /** To about a hundredth of the spread. */
    private static Value.Figure beside(double value, Summary row) {
        double spread = row.q95() - row.q5();
        if (!(spread > 1e-6 && spread < 1e9 && Math.abs(value) < 1e12)) return known(value, Digits::brief);
        return known(value, figure -> Digits.fixed(figure, Math.max(0, (int) Math.ceil(2 - Math.log10(spread / 3)))));
    }

    private String verdict() {
        String made = Names.count(sample.draws().count(), "draw") + " from "
                + Names.count(sample.draws().chains(), "chain");
        if (!sample.warnings().isEmpty())
            return "Do not trust these " + made + " as they are. " + String.join(" ", sample.warnings());
        // Without a warning, some output has an effective size.
        Summary slowest = new PassedChecks(sample).slowest().orElseThrow();
        return "These " + made + " pass every check. "
                + (sample.summary().size() == 1 ? "They" : "Even for " + slowest.name() + ", the slowest value, they")
                + " are worth " + Numbers.count(Math.round(slowest.leastEss())) + " independent draws.";
    }

    private List<Block> story(ShownOutputs selection) {
        if (sample.draws().count() == 0) return List.of(new Block.Paragraph(String.join(" ", sample.warnings())));
        List<Block> story = new ArrayList<>();
        story.add(new Block.Paragraph(verdict()));
        story.add(table(selection.rows(MOST_ROWS)));
        String omission = selection.omission(MOST_ROWS);
        if (!omission.isEmpty()) story.add(new Block.Paragraph(omission + " --csv and --json give all."));
        story.addAll(new PassedChecks(sample).story());
        List<String> capped = sample.summary().stream()
                .filter(Summary::essCapped)
                .map(Summary::name)
                .toList();
        if (!capped.isEmpty()) {
            story.add(
                    new Block.Paragraph(
                            "The ESS of " + capped.get(0)
                                    + (capped.size() == 1 ? "" : " and " + (capped.size() - 1) + " more")
                                    + " is capped at n log₁₀ n for n draws, because successive draws are negatively correlated. The true ESS may be larger, and ± smaller."));
        }
        story.add(new Block.Paragraph(
                "± is the standard error of the mean. R-hat near 1 says that the chains agree, and ESS how many independent draws they are worth. "
                        + Subject.naming(
                                Double.isNaN(acceptance.value())
                                        ? chain
                                        : chain + "; it accepts " + acceptance.text() + " of its moves")));
        return story;
    }
}
