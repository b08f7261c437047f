package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Objective;
import org.mixrate.cli.describe.Aim;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.SweepTuning;

/** Describes a {@link SweepTuning}. */
final class SweepTuningDescription extends Description<SweepTuning> {
    static final String WORK = "A unit of work is one sweep of the update as it is written.";

    private final String constant;
    private final Aim aim;

    SweepTuningDescription(String update, String constant, SweepTuning tuning) {
        super("Which value is best?", Subject.plain(update, new Fields().add("update", update)), tuning);
        this.constant = constant;
        aim = Aim.of(tuning.objective(), Phrases.STANS_STARTS, true);
    }

    @Override
    public Table<SweepTuning.Value> table() {
        String key = result.objective() instanceof Objective.Rate ? "bulkRate" : aim.key();
        return new Table<>(result.tried())
                .column("value", constant, row -> Value.exact(row.value()))
                .column(key, aim.heading(), row -> Value.figure(row.figure(), SweepTuningDescription::rounded))
                .column("work", "sweeps", row -> Value.figure(row.work(), SweepTuningDescription::rounded))
                .column("workError", "±", row -> Value.figure(row.workError(), Digits::error));
    }

    private static String rounded(double figure) {
        return Numbers.text(figure, 3);
    }

    @Override
    protected Fields fields() {
        Table<SweepTuning.Value> tried = table();
        return new Fields()
                .add("constant", constant)
                .add("objective", aim.name())
                .addAll(aim.given())
                .addAll(tried.fieldsOf(result.best()))
                .add("reason", result.cause())
                .add("given", tried.fieldsOf(result.given()))
                .add("givenWorkRatio", Value.exact(result.gain()))
                .add("tried", tried);
    }

    @Override
    protected void tell(Story story) {
        if (result.best().isEmpty()) {
            story.say("No best value of " + constant + " was found, because " + result.reason() + ".");
        } else {
            SweepTuning.Value best = result.best().get();
            story.say("The best value found is " + name(best) + ".")
                    .say("It needs " + rounded(best.work().orElseThrow()) + " ± "
                            + Digits.error(best.workError().orElse(Double.NaN)) + " sweeps " + aim.purpose() + ".");
            List<SweepTuning.Value> rows = new ArrayList<>(List.of(best));
            result.given().filter(given -> !given.equals(best)).ifPresent(rows::add);
            story.say(rows.size() == 1 ? "That is the value that the update has." : beside(rows.get(1)));
            story.summarise(table().over(rows));
        }
        story.close("Chain: " + subject.text() + ". " + WORK + " Values tried: "
                + result.tried().size() + "; --csv lists them.");
    }

    private String beside(SweepTuning.Value given) {
        String written = "As it is written, with " + name(given) + ", the update ";
        if (given.work().isEmpty()) return written + "has no " + aim.heading() + " that could be measured.";
        if (result.gain().isEmpty()) return written + "does as well within the simulation's error.";
        return written + "takes " + Numbers.text(result.gain().getAsDouble(), 3)
                + " times the work, on random numbers that had no part in the choice.";
    }

    private String name(SweepTuning.Value value) {
        return constant + " = " + Numbers.text(value.value());
    }

    Picture draw() {
        return Picture.ofBars(
                "The work at each value",
                "The sweeps " + aim.purpose() + ", so shorter is better. These are estimates.",
                "sweeps",
                Bars.each(result.tried(), this::name, row -> Value.figure(row.work(), SweepTuningDescription::rounded)),
                table());
    }
}
