package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** One question that mixrate answers. */
public interface Command {
    String name();

    /** The question, in one line. */
    String summary();

    /** Its flags, apart from those that choose the view. */
    List<Flag> flags();

    /** Lines of arguments that the help shows. They also train the class-data archive, so they must run in moments. */
    List<String> examples();

    /** Why it lacks the flag of this name, if there is more to say than that it does. */
    default Optional<String> objection(String flag) {
        return Optional.empty();
    }

    /** The flag whose value may be given without its name. */
    default Optional<Flag> operand() {
        return Optional.empty();
    }

    /** Whether it takes the flags that write pages and pictures. */
    default boolean hasPictures() {
        return true;
    }

    Report run(Arguments arguments, Progress progress);
}
