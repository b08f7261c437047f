package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.RateGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Rate;

/** The geometric rate, its check, and what ω and curvature say of it. */
final class RateCommand implements LineCommand {
    @Override
    public String name() {
        return "rate";
    }

    @Override
    public String summary() {
        return "How fast does the chain converge?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with();
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--target", "normal(0, 1)", "--sampler", "rwm(step=0.5)"),
                List.of("--log-density", "-x^4/4", "--sampler", "mala(step=0.3)"),
                List.of("--update", "x = normal_rng(0.9 * x, 1);"),
                List.of("--target", "normal(0, 1)", "--sampler", "hmc(step=0.25, leapfrogs=4)", "--json"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        Chain chain = flags.chain();
        Convergence convergence = flags.convergence(chain);
        Rate rate = flags.source().blaming(convergence::rate);
        return new RateDescription(chain, rate)
                .report()
                .illustrated(() -> RateGallery.of(new Stage(chain, convergence), rate));
    }
}
