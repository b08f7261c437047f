package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.line.LineFlags;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Stan models and .chain files, and what is simulated on the line: a sample, a burn-in with given pairs, and
 * a sampler that has no form for quadrature. */
public final class SpaceKind implements ChainKind {
    private static final String SCHOOLS = "--model examples/schools.stan --data examples/schools.json";

    @Override
    public List<Flag> flags(Question question) {
        List<Flag> flags = new ArrayList<>(
                question == Question.COMPARE
                        ? List.of(SpaceFlags.MODELS, SpaceFlags.DATA_SETS, SpaceFlags.INCLUDE, SpaceFlags.MASS)
                        : List.of(SpaceFlags.MODEL, SpaceFlags.DATA, SpaceFlags.INCLUDE, SpaceFlags.MASS));
        if (question == Question.TUNE) flags.addAll(List.of(SpaceFlags.CONSTANT, SpaceFlags.BETWEEN));
        if (question == Question.BURNIN) flags.addAll(List.of(SpaceFlags.LAG, SpaceFlags.PAIRS));
        if (question != Question.INSPECT) flags.add(SpaceFlags.BUDGET);
        return flags;
    }

    @Override
    public List<String> examples(Question question) {
        return switch (question) {
            case RATE -> List.of(SCHOOLS + " --sampler 'mala(step=0.9)' --budget 2e6");
            case PROFILE, CURVATURE -> List.of(SCHOOLS + " --sampler 'mala(step=0.9)' --budget 1e6");
            case BURNIN -> List.of(SCHOOLS + " --sampler 'mala(step=0.9)' --mass diagonal");
            case RUNLENGTH -> List.of(SCHOOLS + " --sampler 'mala(step=0.6)' --budget 4e6");
            case TUNE, COMPARE -> List.of();
            case INSPECT, SAMPLE -> List.of(SCHOOLS + " --seed 1");
        };
    }

    @Override
    public boolean isNamedIn(Question question, Arguments arguments) {
        if (arguments.hasAny(flags(question))) return true;
        return needsSimulation(question, arguments)
                && LineFlags.nameAChain(arguments)
                && !LineFlags.support(arguments).circular();
    }

    private static boolean needsSimulation(Question question, Arguments arguments) {
        // The flag is sought first, since the first comparison of two records takes the JVM 20 ms to link.
        return question == Question.SAMPLE
                || (arguments.has(GoalFlags.ABOUT) && question.flags().contains(GoalFlags.ABOUT))
                || SamplerFlags.lacksQuadrature(question, arguments);
    }

    @Override
    public Report answer(Question question, Arguments arguments, Progress progress) {
        List<ModelSource> files =
                arguments.all(SpaceFlags.MODEL, word -> new ModelSource(arguments, word, Optional.empty()));
        if (question.choosesSampler() && !files.isEmpty() && files.stream().allMatch(ModelSource::isUpdate))
            return new SweepChoices(arguments, progress).answer(question);
        for (Flag flag : List.of(SpaceFlags.CONSTANT, SpaceFlags.BETWEEN))
            arguments.refuse(flag, "belongs to a .chain file; name one with --model, or leave it out");
        for (Flag flag : List.of(SpaceFlags.MODEL, SpaceFlags.DATA)) {
            if (arguments.all(flag, String::strip).size() > 1)
                arguments.refuse(
                        flag, "may be repeated only to compare .chain files; samplers are compared on one model");
        }
        boolean simulated = needsSimulation(question, arguments)
                || arguments.has(SpaceFlags.LAG)
                || arguments.has(SpaceFlags.PAIRS);
        if (arguments.has(SpaceFlags.MODEL)) {
            SpaceSetup setup = new SpaceReader(question, arguments, progress).ofFile();
            boolean nuts = setup instanceof SpaceSetup.Sampled
                    && question.needsSampler()
                    && !arguments.has(SamplerFlags.SAMPLER);
            if (!setup.isOnLine() || simulated || nuts) return new SpaceAnswers(setup, arguments).to(question);
            return OneParameter.answer(question, setup, arguments, progress);
        }
        for (Flag flag : simulated && LineFlags.nameAChain(arguments)
                ? List.of(SpaceFlags.DATA, SpaceFlags.INCLUDE)
                : flags(question))
            arguments.refuse(flag, "belongs to a model; add " + SpaceFlags.MODEL.example() + ", or leave it out");
        for (Flag flag : LineFlags.support(arguments).circular() ? flags(question) : List.<Flag>of())
            arguments.refuse(
                    flag,
                    "has no bearing on the circle, where quadrature takes the place of pilot runs and coupled pairs; leave it out");
        return new SpaceAnswers(new SpaceReader(question, arguments, progress).ofLine(), arguments).to(question);
    }
}
