package org.mixrate.cli.command;

import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** A command that answers for a chain on the line, however that was named. */
public interface LineCommand extends Command {
    Report run(Arguments arguments, ChainFlags flags);

    @Override
    default Report run(Arguments arguments, Progress progress) {
        return run(arguments, new ChainFlags(arguments, progress));
    }
}
