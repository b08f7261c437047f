package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** A kind of chain that is named by flags of its own, and answers the commands in its own way. */
public interface ChainKind {
    /** The flags that it adds to a command; none if the command has no meaning for it. */
    List<Flag> flags(String command);

    /** Arguments that the command's help shows after its own. They name files under examples/, and must run in moments. */
    List<List<String>> examples(String command);

    /** Whether any of its flags was given. */
    boolean isNamedIn(Arguments arguments);

    Report run(String command, Arguments arguments, Progress progress);
}
