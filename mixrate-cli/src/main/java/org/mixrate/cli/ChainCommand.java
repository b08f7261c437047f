package org.mixrate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.finite.FiniteKind;
import org.mixrate.cli.line.LineFlags;
import org.mixrate.cli.line.LineKind;
import org.mixrate.cli.space.SpaceKind;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** The command that puts a question to whichever kind of chain its flags name. */
record ChainCommand(Question question) implements Command {
    /** In the order of the help. Of those that the flags name, the last answers. */
    private static final List<ChainKind> KINDS = List.of(new LineKind(), new SpaceKind(), new FiniteKind());

    @Override
    public String name() {
        return question.toString();
    }

    @Override
    public String summary() {
        return question.summary();
    }

    @Override
    public List<Flag> flags() {
        List<Flag> flags = new ArrayList<>();
        for (ChainKind kind : KINDS) {
            flags.addAll(kind.flags(question));
            if (kind instanceof LineKind) flags.addAll(question.flags());
        }
        flags.addAll(List.of(RunFlags.SEED, RunFlags.THREADS));
        return flags;
    }

    @Override
    public List<String> examples() {
        List<String> examples = new ArrayList<>();
        for (ChainKind kind : KINDS) examples.addAll(kind.examples(question));
        return examples;
    }

    @Override
    public Optional<String> objection(String flag) {
        return KINDS.stream()
                .flatMap(kind -> kind.objection(question, flag).stream())
                .findFirst();
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        RunFlags.check(arguments);
        for (int i = KINDS.size() - 1; i >= 0; i--) {
            if (KINDS.get(i).isNamedIn(question, arguments)) return KINDS.get(i).answer(question, arguments, progress);
        }
        throw new InputException(
                "the target is missing; add " + LineFlags.TARGET.example() + " or " + LineFlags.LOG_DENSITY.example()
                        + ", or name a file as in --model model.stan, --graph edges.txt or --matrix p.csv");
    }
}
