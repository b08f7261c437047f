package org.mixrate.cli.describe;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.picture.ShownOutputs;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Summary;

/** Describes a {@link Sample}. */
public final class SampleDescription extends Description<Sample> {
    private static final int MOST_ROWS = 40;

    private final ShownOutputs shown;
    private final Value.Figure acceptance;

    /** A chain that is not {@code proposed} by a sampler has no acceptance. */
    public SampleDescription(String title, Subject subject, Sample sample, ShownOutputs shown, boolean proposed) {
        super(title, subject, sample);
        this.shown = shown;
        acceptance = proposed ? known(sample.acceptance(), Digits::percent) : Value.MISSING;
    }

    @Override
    protected Fields fields() {
        Table<Summary> figures = figures(new Table<>(result.summary()));
        Fields summary = new Fields();
        for (Summary row : result.summary())
            summary.add(row.name(), figures.fieldsOf(Optional.of(row)).add("essCapped", row.essCapped()));
        Sample.Draws draws = result.draws();
        return new Fields()
                .add("step", Value.exact(result.step()))
                .add("draws", draws.count())
                .add("chains", draws.chains())
                .add("acceptance", acceptance)
                .add("divergences", draws.isHamiltonian() ? new Value.Count(result.divergences()) : Value.MISSING)
                .add("trusted", result.doubts().isEmpty())
                .addReasons("warning", result.doubts())
                .add("passed", Value.names(new PassedChecks(result).codes()))
                .add("summary", summary);
    }

    @Override
    public Table<Summary> table() {
        return table(result.summary());
    }

    private static Table<Summary> table(List<Summary> rows) {
        return figures(new Table<>(rows).names("name", row -> row.name()));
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

    @Override
    protected void tell(Story story) {
        Sample.Draws draws = result.draws();
        PassedChecks checks = new PassedChecks(result);
        String made = Names.count(draws.count(), "draw") + " from " + Names.count(draws.chains(), "chain");
        if (result.doubts().isEmpty() && draws.count() > 0) {
            // Without a warning, some output has an effective size.
            Summary slowest = checks.slowest().orElseThrow();
            story.say("These " + made + " pass every check.");
            story.say(
                    (result.summary().size() == 1 ? "They" : "Even for " + slowest.name() + ", the slowest value, they")
                            + " are worth " + Numbers.count(Math.round(slowest.leastEss())) + " independent draws.");
        } else if (draws.count() > 0) {
            story.say("Do not trust these " + made + " as they are.");
        }
        result.warnings().forEach(story::say);
        if (draws.count() == 0) return;
        story.add(table(shown.rows(MOST_ROWS)));
        String omission = shown.omission(MOST_ROWS);
        if (!omission.isEmpty()) story.add(omission + " --csv and --json give all.");
        if (!result.passed().isEmpty()) story.add(checks.table());
        List<Summary> capped =
                result.summary().stream().filter(Summary::essCapped).toList();
        if (!capped.isEmpty()) {
            story.add(
                    "The ESS of " + capped.get(0).name()
                            + (capped.size() == 1 ? "" : " and " + (capped.size() - 1) + " more")
                            + " is capped at n log₁₀ n for n draws, because successive draws are negatively correlated. The true ESS may be larger, and ± smaller.");
        }
        String accepts = Double.isNaN(acceptance.value()) ? "" : "; it accepts " + acceptance.text() + " of its moves";
        story.add(
                "± is the standard error of the mean. R-hat near 1 says that the chains agree, and ESS how many independent draws they are worth. "
                        + Subject.naming(subject.text() + accepts));
    }
}
