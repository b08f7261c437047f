package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Tuner;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.ComparisonGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Comparison;

/** Samplers side by side on one target. */
final class CompareCommand implements Command {
    private static final Flag SAMPLERS =
            Flag.repeated("--sampler", "SAMPLER", "mala(step=1)", "A sampler, as for rate. Give two or more.");

    @Override
    public String name() {
        return "compare";
    }

    @Override
    public String summary() {
        return "Which sampler is faster, per step and per gradient?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.ofTargetWith(SAMPLERS);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(List.of("--target", "normal(0, 1)", "--sampler", "rwm(step=2.4)", "--sampler", "mala(step=1)"));
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        ChainFlags flags = new ChainFlags(arguments, progress);
        Target target = flags.target();
        List<Sampler> samplers = arguments.all(SAMPLERS, Formula::sampler);
        if (samplers.size() < 2) {
            throw new InputException(
                    SAMPLERS.name() + " must be given at least twice; add one, as in " + SAMPLERS.example());
        }
        Tuner tuner = flags.tuner(target);
        Comparison comparison = flags.source().blaming(() -> tuner.compare(samplers));
        return new ComparisonDescription(target, comparison)
                .report()
                .illustrated(() -> ComparisonGallery.of(target, comparison, flags::convergence));
    }
}
