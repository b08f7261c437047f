package org.mixrate.cli.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Model;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.FinishedRunCheck;
import org.mixrate.result.FinishedRunCheck.ChainRow;
import org.mixrate.result.FinishedRunCheck.MeanGap;
import org.mixrate.result.RunCheck.Soundness;

/** Describes a {@link FinishedRunCheck}. */
final class FinishedRunDescription extends Description<FinishedRunCheck> {
    FinishedRunDescription(Model model, FinishedRunCheck check) {
        super("Can this run be trusted?", CheckDescription.subject(model), check);
    }

    Report report() {
        return report(() -> {
            List<Gallery.Sketch> sketches = new ArrayList<>();
            if (!result.means().isEmpty()) sketches.add(budget -> means());
            sketches.add(budget -> steps());
            result.trouble()
                    .ifPresent(trouble -> sketches.add(
                            result.verdict() == Soundness.SOUND ? sketches.size() : 0,
                            budget -> CheckPictures.trouble(trouble)));
            return Gallery.of(CheckPictures.TERMS, sketches);
        });
    }

    @Override
    public Table<ChainRow> table() {
        return new Table<>(result.chains())
                .column("file", chain -> new Value.Words(chain.name()))
                .counts("draws", ChainRow::draws)
                .column("step", chain -> Value.rough(chain.step()))
                .column("leapfrogs", chain -> Value.rough(chain.leapfrogs()))
                .column("divergences", chain -> Value.rough(chain.divergences()))
                .column("atMaxDepth", chain -> Value.rough(chain.truncated()))
                .column(
                        "failure",
                        chain -> chain.failure().<Value.Scalar>map(Value::name).orElse(Value.MISSING));
    }

    private long draws() {
        return result.chains().stream().mapToLong(ChainRow::draws).sum();
    }

    @Override
    protected Fields fields() {
        Fields fields = new Fields()
                .add("draws", draws())
                .add("chains", result.chains().size())
                .add("verdict", Value.name(result.verdict()))
                .add("reason", result.cause())
                .addAll(CheckDescription.found(
                        result.failures(), Optional.empty(), result.figures(), Optional.empty(), result.trouble()))
                .add("rHat", Value.exact(result.rHat()))
                .add("moreDraws", Value.count(result.moreDraws()));
        result.remedy().ifPresent(remedy -> fields.add("remedy", remedy));
        return fields.pad("advice", "remedy", "remedyCode").add("files", table());
    }

    @Override
    protected void tell(Story story) {
        story.say(
                switch (result.verdict()) {
                    case SOUND -> "This run is sound: " + result.reason() + ".";
                    case UNSOUND -> "This run is unsound, because " + result.reason() + ".";
                    case UNDECIDED -> "Whether this run is sound is undecided, because " + result.reason() + ".";
                });
        long more = result.moreDraws().orElse(0);
        if (more > 0) {
            story.say("It needs about " + Numbers.count(more) + " more draws: "
                    + Numbers.count((draws() + more) / result.chains().size()) + " for each chain in all.");
        } else if (result.verdict() == Soundness.UNSOUND) {
            result.remedy().ifPresent(remedy -> story.say(remedy.toString()));
            story.say("Without --run, check looks for settings that are sound.");
        }
        result.figures()
                .ifPresent(figures -> story.add("The slowest parameter is " + figures.slowest() + ", for which the "
                        + Numbers.count(draws()) + " draws are worth " + Numbers.count((long) figures.ess())
                        + " independent ones."
                        + (Double.isNaN(result.rHat())
                                ? ""
                                : " The largest R-hat is " + Numbers.text(result.rHat(), 4) + ".")
                        + CheckDescription.paths(figures, result.trouble())));
        story.summarise(table());
        story.close("Model: " + subject.text() + ".");
    }

    private Picture means() {
        List<MeanGap> means = result.means();
        List<Integer> rows = Table.indices(means.size());
        Chart chart = Chart.of(
                Axis.of("coordinate, and last the log density", Axis.Kind.COUNT),
                Axis.linear("distance from the reference's mean, in sds").including(0),
                List.of(
                        Series.of(
                                "the run's mean",
                                Series.Mark.DOTS,
                                0,
                                rows,
                                k -> Value.exact(k + 1),
                                k -> Value.rough(Math.abs(means.get(k).gap()))),
                        Series.of(
                                "what the errors explain",
                                Series.Mark.LINE,
                                1,
                                rows,
                                k -> Value.exact(k + 1),
                                k -> Value.rough(means.get(k).allowed()))),
                List.of());
        return new Picture(
                "The means against the reference",
                "The reference is an independent run of many chains. In a sound run the dots lie below the line, or near 0.",
                Plot.of(chart),
                new Table<>(rows)
                        .counts("coordinate", k -> k + 1)
                        .column("label", k -> new Value.Words(means.get(k).label()))
                        .column(
                                "distance",
                                k -> Value.exact(Math.abs(means.get(k).gap())))
                        .column("allowed", k -> Value.exact(means.get(k).allowed())));
    }

    private Picture steps() {
        Series series = Series.of(
                "chain",
                Series.Mark.DOTS,
                0,
                result.chains(),
                chain -> Value.rough(chain.step()),
                chain -> Value.rough(chain.leapfrogs()));
        return new Picture(
                "The step of each chain",
                "Sound chains have steps within a factor of about 2. One with a far shorter step was adapted somewhere else.",
                Plot.of(Chart.of(
                        Axis.linear("step").including(0),
                        Axis.linear("gradients for a draw").including(0),
                        series)),
                table());
    }
}
