package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Tuner;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.ComparisonGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Comparison;

/** Samplers side by side on one target. */
final class CompareCommand implements LineCommand {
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
        return ChainFlags.ofTargetWith(ChoiceFlags.SAMPLERS);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(List.of("--target", "normal(0, 1)", "--sampler", "rwm(step=2.4)", "--sampler", "mala(step=1)"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        Target target = flags.target();
        List<Sampler> samplers =
                ChoiceFlags.samplers(arguments).stream().map(flags::massed).toList();
        Tuner tuner = flags.tuner(target);
        Comparison comparison = flags.source().blaming(() -> tuner.compare(samplers));
        return new ComparisonDescription(target, comparison)
                .report()
                .illustrated(() -> ComparisonGallery.of(target, comparison, flags::convergence));
    }
}
