package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.line.LineAnswers;
import org.mixrate.cli.line.LineSetup;
import org.mixrate.cli.picture.StateAxes;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Value;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.reason.AnalysisReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.SpaceInspection;

/** Hands a model or an update with one parameter to the line's methods. */
final class OneParameter {
    private OneParameter() {}

    static Report answer(Question question, SpaceSetup setup, Arguments arguments, Progress progress) {
        arguments.refuse(
                SpaceFlags.BUDGET,
                "has no bearing on a model with one parameter, which needs no simulation; leave it out");
        Fields read = new Fields();
        Report report;
        String label = setup.labels.get(0);
        String meaning = "Here x is " + label;
        if (setup instanceof SpaceSetup.Sampled sampled) {
            LineSetup.Sampled line = of(sampled.posterior);
            try {
                report = new LineAnswers(line, arguments, progress).to(question);
            } catch (InputException refusal) {
                if (question != Question.INSPECT) throw refusal;
                return readAnyway(sampled, arguments, refusal);
            }
            read.add("mass", sampled.posterior.mass().toString())
                    .add("inverseMetric", Value.numbers(List.of(line.inverseMass())));
            meaning += (setup.isTransformed() ? ", the coordinate that the sampler moves." : ".")
                    + (line.inverseMass() == 1
                            ? ""
                            : " The mass makes a step of 1 as long as " + Digits.brief(Math.sqrt(line.inverseMass()))
                                    + ".");
        } else {
            report = new LineAnswers(of(((SpaceSetup.Written) setup).sweep), arguments, progress).to(question);
            meaning += ".";
        }
        String closing = meaning;
        Supplier<Gallery> pictures = report.gallery();
        return report.extended(
                read.addAll(setup.shape()),
                story -> story.close(closing),
                () -> new StateAxes(label).in(pictures.get()));
    }

    /** A user most needs to see how the program was read when quadrature refuses its density. */
    private static Report readAnyway(SpaceSetup.Sampled setup, Arguments arguments, InputException refusal) {
        SpaceInspection plain = setup.posterior.inspect(SpaceFlags.points(arguments, 1));
        List<Reason> caveats = new ArrayList<>(plain.caveats());
        caveats.add(AnalysisReason.MODEL_MASS_NOT_FOUND.of(Objects.requireNonNull(refusal.getMessage())));
        SpaceInspection noted = new SpaceInspection(plain.points(), caveats);
        return new SpaceInspectionDescription(setup, SamplerFlags.optionalSampler(arguments), noted).report();
    }

    private static LineSetup.Sampled of(Posterior posterior) {
        Model model = posterior.model();
        Target target = model.onLine().orElseThrow();
        double inverseMass =
                posterior.massFigures().map(mass -> mass.inverse(0, 0)).orElseGet(() -> variance(target));
        return new LineSetup.Sampled(
                SpaceFlags.MODEL,
                target,
                text -> SpaceFlags.inNamesOrX(
                        () -> Stan.observable(model, text), () -> SpaceFlags.inX(text, target.support())),
                text -> SpaceFlags.initialValues(text, model).orElseGet(() -> Formula.start(text)),
                inverseMass);
    }

    private static LineSetup of(Sweep sweep) {
        Update update = sweep.onLine().orElseThrow();
        return new LineSetup.Written(
                SpaceFlags.MODEL,
                update,
                text -> SpaceFlags.inNamesOrX(
                        () -> Stan.observable(sweep, text), () -> SpaceFlags.inX(text, update.support())));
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
