package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.mixrate.chain.Mass;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Summary;

/** Describes a {@link Sample}. */
record SampleAnswer(Setup setup, Sample sample) {
    Report report() {
        Table<Summary> figures = figures(new Table<>(sample.summary()));
        Fields summary = new Fields();
        for (Summary row : sample.summary()) summary.add(row.name(), figures.fieldsOf(Optional.of(row)));
        Fields read = setup instanceof Setup.Sampled sampled
                ? sampled.fields(mass(sampled).toString(), sample.mass()).add("sampler", sample.sampler())
                : setup.fields();
        Fields fields = read.add("step", Value.figure(sample.step(), Digits::brief))
                .add("draws", new Value.Count(sample.draws().count()))
                .add("chains", new Value.Count(sample.draws().chains()))
                .add("acceptance", new Value.Figure(sample.acceptance(), Digits::percent))
                .add("divergences", new Value.Count(sample.divergences()))
                .add("trusted", new Value.Truth(sample.warnings().isEmpty()))
                .add(
                        "warnings",
                        new Value.Series(
                                sample.warnings().stream().map(Value.Words::new).toList()))
                .add("summary", summary);
        return Phrases.finished(
                new Report(sample, fields, table(sample.summary()), this::story),
                () -> SampleGallery.of(subject(), sample));
    }

    /** The default sampler takes the pilot's mass for one parameter too. */
    private Mass mass(Setup.Sampled sampled) {
        Mass chosen = sampled.posterior().mass();
        return chosen == Mass.Named.IDENTITY
                        && sample.mass().filter(Mass.Given::isDense).isPresent()
                ? Mass.Named.DENSE
                : chosen;
    }

    private String subject() {
        return setup instanceof Setup.Sampled sampled
                ? sample.sampler() + " on " + sampled.text(mass(sampled))
                : ((Setup.Written) setup).sweep().toString();
    }

    private static Table<Summary> table(List<Summary> rows) {
        return figures(new Table<>(rows).column("name", row -> new Value.Name(row.name())));
    }

    private static Table<Summary> figures(Table<Summary> table) {
        return table.column("mean", row -> beside(row.mean(), row))
                .column("meanError", "±", row -> known(row.meanError(), Digits::error))
                .column("sd", row -> Phrases.rough(row.sd()))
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

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        String made = Phrases.count(sample.draws().count(), "draw") + " from "
                + Phrases.count(sample.draws().chains(), "chain");
        if (sample.warnings().isEmpty()) {
            story.add(new Block.Paragraph(
                    "The " + made + " pass every check: the chains agree, and no mode was found that they miss."));
        } else {
            story.add(new Block.Paragraph(
                    "Do not trust these " + made + " as they are. " + String.join(" ", sample.warnings())));
        }
        if (sample.draws().count() == 0) return story;
        story.addAll(Phrases.shortened(sample.summary(), SampleAnswer::table));
        story.add(new Block.Paragraph(
                "± is the standard error of the mean. R-hat near 1 says that the chains agree, and ESS how many independent draws they are worth. Chain: "
                        + subject()
                        + (setup instanceof Setup.Sampled
                                ? "; it accepts " + Digits.percent(sample.acceptance()) + " of its moves."
                                : ".")));
        return story;
    }
}
