package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** A kind of chain that is named by flags of its own, and answers each question in its own way. */
public interface ChainKind {
    /** The flags that it adds to the question's command; none if the question has no meaning for it. */
    List<Flag> flags(Question question);

    /** Why the question has no meaning for the chain that a flag names, if that is one of its own. */
    default Optional<String> objection(Question question, String flag) {
        return Optional.empty();
    }

    /** Lines of arguments that the help shows. They may name files under examples/, and must run in moments. */
    List<String> examples(Question question);

    /** Whether these arguments are for it to answer, or to refuse. */
    boolean isNamedIn(Question question, Arguments arguments);

    Report answer(Question question, Arguments arguments, Progress progress);
}
