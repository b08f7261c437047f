package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Named targets, formulas and written updates, on the line or the circle. */
public final class LineKind implements ChainKind {
    @Override
    public List<Flag> flags(Question question) {
        return question.choosesSampler()
                ? List.of(LineFlags.TARGET, LineFlags.LOG_DENSITY, LineFlags.SUPPORT)
                : List.of(LineFlags.TARGET, LineFlags.LOG_DENSITY, LineFlags.UPDATE, LineFlags.SUPPORT);
    }

    @Override
    public Optional<String> objection(Question question, String flag) {
        return flag.equals(LineFlags.UPDATE.name())
                ? Optional.of(question.noSamplerIn("a written update") + ", or put it in a .chain file for --model")
                : Optional.empty();
    }

    @Override
    public List<String> examples(Question question) {
        String normal = "--target 'normal(0, 1)' --sampler ";
        String autoregression = "--update 'x = normal_rng(0.9 * x, 1);'";
        return switch (question) {
            case RATE ->
                List.of(
                        normal + "'rwm(step=0.5)'",
                        "--log-density '-x^4/4' --sampler 'mala(step=0.3)'",
                        autoregression,
                        normal + "'hmc(step=0.25, leapfrogs=4)' --json");
            case PROFILE ->
                List.of(
                        "--target 'gamma(3, 1)' --sampler 'rwm(step=2)'",
                        "--log-density '-x^4/4' --sampler 'mala(step=0.8)' --at -1,0.3,2.2",
                        "--target 'logistic(0, 1)' --sampler 'ula(step=1)' --range -3:3:61 --csv");
            case CURVATURE -> List.of(normal + "'mala(step=1)'", normal + "'rwm(step=0.5)' --pair -3,3 --pair 0,1");
            case BURNIN ->
                List.of(
                        normal + "'rwm(step=0.5)' --start 10 --tolerance 0.01",
                        autoregression + " --start 'normal(0, 10)' --csv");
            case RUNLENGTH ->
                List.of(
                        normal + "'rwm(step=2.4)'",
                        normal + "'rwm(step=2.4)' --quantile 0.975 --ess 400",
                        "--target 'gamma(3, 1)' --sampler 'barker(step=2)' --of 'x > 5' --error 0.001");
            case TUNE -> List.of(normal + "rwm", normal + "mala --objective precision --of 'x^2'");
            case COMPARE -> List.of(normal + "'rwm(step=2.4)' --sampler 'mala(step=1)'");
            case INSPECT ->
                List.of(
                        "--log-density 'log_mix(0.3, normal_lpdf(x | -4, 1), normal_lpdf(x | 4, 1))'",
                        "--log-density '-x^2/2' --support -inf,0 --at -1,-2");
            case SAMPLE -> List.of("--target 'gamma(3, 1)' --draws 8000");
        };
    }

    @Override
    public boolean isNamedIn(Question question, Arguments arguments) {
        return LineFlags.nameAChain(arguments);
    }

    @Override
    public Report answer(Question question, Arguments arguments, Progress progress) {
        return new LineAnswers(LineFlags.read(arguments), arguments, progress).to(question);
    }
}
