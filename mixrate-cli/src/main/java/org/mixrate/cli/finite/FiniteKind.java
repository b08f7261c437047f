package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Graphs and transition matrices. */
public final class FiniteKind implements ChainKind {
    private static final String KARATE = "--graph examples/karate.txt";
    private static final String WEATHER = "--matrix examples/weather.csv";

    @Override
    public List<Flag> flags(Question question) {
        List<Flag> flags = new ArrayList<>(question.choosesSampler() ? List.of() : FiniteFlags.ALL);
        if (question == Question.CURVATURE) flags.addAll(List.of(FiniteFlags.NODES, FiniteFlags.WORST));
        return flags;
    }

    @Override
    public Optional<String> objection(Question question, String flag) {
        return FiniteFlags.ALL.stream()
                .filter(own -> own.name().equals(flag))
                .findAny()
                .map(own -> question.noSamplerIn(FiniteFlags.chainOf(own)));
    }

    @Override
    public List<String> examples(Question question) {
        return switch (question) {
            case RATE -> List.of(KARATE, WEATHER);
            case PROFILE -> List.of(KARATE + " --at 0,33");
            case CURVATURE -> List.of(KARATE + " --worst 10 --csv", KARATE + " --pair 0,33");
            case BURNIN -> List.of(WEATHER + " --start rain --tolerance 0.01");
            case RUNLENGTH -> List.of(WEATHER + " --of rain --error 0.01");
            case TUNE, COMPARE -> List.of();
            case INSPECT, SAMPLE -> List.of(WEATHER);
        };
    }

    @Override
    public boolean isNamedIn(Question question, Arguments arguments) {
        return arguments.hasAny(flags(question));
    }

    @Override
    public Report answer(Question question, Arguments arguments, Progress progress) {
        FiniteFlags.refuseOthers(question, arguments);
        return new FiniteAnswers(arguments, progress).to(question);
    }
}
