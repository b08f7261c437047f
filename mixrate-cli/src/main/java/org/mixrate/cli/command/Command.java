package org.mixrate.cli.command;

import java.util.List;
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

    /** Arguments that the help shows. They also train the class-data archive, so they must run in moments. */
    List<List<String>> examples();

    Report run(Arguments arguments, Progress progress);
}
