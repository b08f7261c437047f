package org.mixrate.cli.check;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.ProgramComparison;
import org.mixrate.result.RunCheck;

/** Describes the checks of two programs, and says which is cheaper. */
final class ProgramsDescription extends Description<ProgramComparison> {

    private final List<CheckDescription> programs;

    ProgramsDescription(List<CheckDescription> programs) {
        super(
                "Which program is cheaper?",
                Subject.plain(programs.get(0).model + " and " + programs.get(1).model, new Fields()),
                new ProgramComparison(
                        programs.get(0).model,
                        programs.get(0).check(),
                        programs.get(1).model,
                        programs.get(1).check()));
        this.programs = programs;
    }

    Report report() {
        return report(() -> {
            List<Gallery.Sketch> sketches = new ArrayList<>();
            for (CheckDescription program : programs) {
                for (Gallery.Sketch sketch : program.report().gallery().get().sketches()) {
                    sketches.add(budget -> {
                        Picture own = sketch.draw(budget);
                        return new Picture(
                                own.title() + ", program " + (programs.indexOf(program) + 1),
                                own.caption(),
                                own.plot(),
                                own.data());
                    });
                }
            }
            return Gallery.of("", sketches);
        });
    }

    @Override
    public Table<CheckDescription> table() {
        return new Table<>(programs)
                .names("target", program -> program.model.toString())
                .column("verdict", program -> Value.name(program.check().verdict()))
                .column(
                        "ess",
                        program -> Value.rough(
                                program.check().asked().map(RunCheck.Trial::ess).orElse(Double.NaN)))
                .column(
                        "gradientsPerEffectiveDraw",
                        "gradients for an effective draw",
                        program -> Value.rough(program.check().gradientsPerEffectiveDraw()))
                .counts("operationsPerGradient", program -> program.model.cost());
    }

    @Override
    protected Fields fields() {
        List<Fields> each = programs.stream()
                .map(program -> program.report()
                        .fields()
                        .add(
                                "gradientsPerEffectiveDraw",
                                Value.exact(program.check().gradientsPerEffectiveDraw()))
                        .add("operationsPerGradient", program.model.cost())
                        .addEvidence(program.check()))
                .toList();
        return new Fields()
                .add("cheaper", Value.words(result.cheaper()))
                .add("reason", result.cause())
                .add("models", new Value.Series(each));
    }

    @Override
    protected void tell(Story story) {
        story.say(result.cheaper()
                                .map(model -> "The cheaper program is " + model)
                                .orElse("Neither program is shown to be cheaper")
                        + ", because " + result.reason() + ".")
                .summarise(table());
        for (CheckDescription program : programs) {
            Story own = program.report().story();
            story.add(program.model + ": " + own.answer()).add(own.summary());
        }
    }
}
