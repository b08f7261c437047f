package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.command.ChainFlags;
import org.mixrate.cli.command.LineCommands;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Value;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.result.SpaceInspection;

/** Hands a model or an update with one parameter to the line's methods. */
final class OneParameter {
    private OneParameter() {}

    static Report answer(String command, Setup setup, Arguments arguments, Progress progress) {
        if (arguments.has(SpaceFlags.BUDGET)) {
            throw new InputException(SpaceFlags.BUDGET.name()
                    + " has no bearing on a model with one parameter, which needs no simulation; leave it out");
        }
        ChainFlags.Read read =
                setup instanceof Setup.Sampled sampled ? of(sampled.posterior()) : of(((Setup.Written) setup).sweep());
        if (read.target().isEmpty() && (command.equals("tune") || command.equals("compare")))
            throw Answers.noSamplers(command);
        Report report;
        try {
            report = LineCommands.named(command).run(arguments, new ChainFlags(arguments, progress, read));
        } catch (InputException refusal) {
            if (!command.equals("inspect") || !(setup instanceof Setup.Sampled sampled)) throw refusal;
            // How the program reads is worth showing most when the line can make nothing of it.
            SpaceInspection plain = sampled.posterior().inspect(SpaceFlags.points(arguments, 1));
            List<String> notes = new ArrayList<>(plain.notes());
            notes.add("Its mass was not found: " + refusal.getMessage());
            return Inspections.ofModel(sampled, new SpaceInspection(plain.points(), notes), arguments);
        }
        String meaning = "Here x is " + setup.coordinates().get(0)
                + (read.target().isPresent() ? ", on the unconstrained scale." : ".")
                + (read.inverseMass() == 1
                        ? ""
                        : " The mass makes a step of 1 as long as " + Digits.brief(Math.sqrt(read.inverseMass()))
                                + ".");
        Supplier<List<Block>> told = report.story();
        Supplier<List<Block>> story = () -> Stream.concat(told.get().stream(), Stream.of(new Block.Paragraph(meaning)))
                .toList();
        Fields fields = report.fields()
                .add("dimension", new Value.Count(1))
                .add("coordinates", Phrases.names(setup.coordinates()));
        if (read.target().isPresent()) fields.add("inverseMetric", Phrases.numbers(List.of(read.inverseMass())));
        return new Report(report.result(), fields, report.table(), story, report.gallery());
    }

    private static ChainFlags.Read of(Posterior posterior) {
        Model model = posterior.model();
        Target target = model.onLine().orElseThrow();
        double inverseMass =
                posterior.massFigures().map(mass -> mass.inverse(0, 0)).orElseGet(() -> variance(target));
        return new ChainFlags.Read(
                SpaceFlags.MODEL,
                Optional.of(target),
                Optional.empty(),
                text -> SpaceFlags.inNamesOrX(
                        () -> Stan.observable(model, text), () -> SpaceFlags.inX(text, target.support())),
                inverseMass);
    }

    private static ChainFlags.Read of(Sweep sweep) {
        Update update = sweep.onLine().orElseThrow();
        return new ChainFlags.Read(
                SpaceFlags.MODEL,
                Optional.empty(),
                Optional.of(update),
                text -> SpaceFlags.inNamesOrX(
                        () -> Stan.observable(sweep, text), () -> SpaceFlags.inX(text, update.support())),
                1);
    }

    /** By quadrature, where in more dimensions it takes a pilot run. */
    private static double variance(Target target) {
        OptionalDouble sd =
                SpaceFlags.MODEL.blaming(() -> Convergence.inspect(target)).sd();
        if (sd.isEmpty())
            throw new InputException(
                    SpaceFlags.MASS.name() + ": the target has no variance to make a mass of; choose identity");
        return sd.getAsDouble() * sd.getAsDouble();
    }
}
