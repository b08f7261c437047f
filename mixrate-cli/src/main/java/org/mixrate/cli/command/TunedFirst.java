package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Value;
import org.mixrate.lang.Formula;
import org.mixrate.result.SamplerChoice;

/**
 * Answers for samplers that were given without their steps: each is tuned for the question, which is then put as if the
 * flags had named those settings.
 *
 * @param start reads --start
 * @param precision reads --of
 * @param answers makes the answers for other arguments
 */
public record TunedFirst(
        BiFunction<SamplerFamily, Objective, SamplerChoice> chooser,
        Supplier<Start> start,
        Supplier<Objective> precision,
        Function<Arguments, Answers> answers) {

    Report answer(Question question, Arguments arguments) {
        Objective objective = objective(question, arguments);
        List<SamplerChoice> choices = new ArrayList<>();
        List<String> samplers = new ArrayList<>();
        for (String text : arguments.all(SamplerFlags.SAMPLER, Function.identity())) {
            Optional<SamplerChoice> choice = Formula.unsetSampler(text).map(family -> chooser.apply(family, objective));
            choice.ifPresent(choices::add);
            samplers.add(choice.map(made -> made.sampler().toString()).orElse(text));
        }
        Report report =
                answers.apply(arguments.with(SamplerFlags.SAMPLER, samplers)).to(question);
        List<Fields> tuned = choices.stream()
                .map(choice -> new Fields()
                        .add("sampler", choice.sampler().toString())
                        .add("objective", Value.words(choice.objective().map(SamplerFlags::name)))
                        .add("reason", choice.cause()))
                .toList();
        return report.extended(
                new Fields().add("tuned", new Value.Series(tuned)),
                story -> choices.forEach(choice -> story.say(choice.cause().toString())),
                report.gallery());
    }

    /** A bad flag is refused here, and not after the tuning. */
    private Objective objective(Question question, Arguments arguments) {
        if (question == Question.COMPARE) SamplerFlags.requireSeveral(arguments);
        if (question == Question.RUNLENGTH) GoalFlags.runGoal(arguments);
        if (question == Question.SAMPLE) SampleFlags.draws(arguments, 1);
        return switch (question) {
            case BURNIN -> new Objective.Burnin(start.get(), GoalFlags.tolerance(arguments));
            case RUNLENGTH, SAMPLE -> precision.get();
            default -> new Objective.Rate();
        };
    }
}
