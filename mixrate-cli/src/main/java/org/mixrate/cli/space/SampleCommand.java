package org.mixrate.cli.space;

import java.util.List;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainFlags;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Plain draws. They come from the simulation that serves models, for a chain on the line too. */
public final class SampleCommand implements Command {
    static final String NAME = "sample";
    static final Flag DRAWS = Flag.single(
            "--draws", "N", "20000", "How many draws to make, in all the chains together. By default 4000.");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "What does the target look like? (--sampler is optional.)";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with(DRAWS, OutputFlags.DRAWS);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(List.of("--target", "gamma(3, 1)", "--draws", "8000"));
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        return new SpaceKind().run(NAME, arguments, progress);
    }
}
