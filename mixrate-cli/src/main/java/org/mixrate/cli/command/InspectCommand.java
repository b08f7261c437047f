package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.InspectionGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Inspection;

/** How the target was read, and where its mass was found. */
final class InspectCommand implements LineCommand {
    private static final Flag AT = Flag.repeated(
            "--at", "A,B,...", "0,1.5", "Where to show the log density and its gradient; may be repeated.");

    @Override
    public String name() {
        return "inspect";
    }

    @Override
    public String summary() {
        return "Was my input read as I meant it? (--sampler is optional.)";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with(AT);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--log-density", "log_mix(0.3, normal_lpdf(x | -4, 1), normal_lpdf(x | 4, 1))"),
                List.of("--log-density", "-x^2/2", "--support", "-inf,0", "--at", "-1,-2"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        double[] xs = Numerals.points(arguments, AT);
        if (!flags.isWritten()) return ofTarget(flags, xs);
        if (xs.length > 0) {
            throw new InputException(
                    AT.name() + ": a written update has no log density to read; leave out " + AT.name());
        }
        Chain chain = flags.chain();
        Convergence convergence = flags.convergence(chain);
        Inspection law = flags.source().blaming(convergence::inspect);
        return new InspectionDescription(law, false)
                .ofUpdate(chain)
                .illustrated(() -> InspectionGallery.ofUpdate(new Stage(chain, convergence), law));
    }

    private static Report ofTarget(ChainFlags flags, double[] xs) {
        Target target = flags.target();
        Optional<Sampler> sampler = flags.sampler();
        Inspection inspection;
        try {
            inspection = AT.blaming(() -> Convergence.inspect(target, xs));
        } catch (InputException refusal) {
            // The points are at fault only if the target passes without them.
            flags.source().blaming(() -> Convergence.inspect(target));
            throw refusal;
        }
        return new InspectionDescription(inspection, xs.length > 0)
                .ofTarget(target, sampler)
                .illustrated(() -> InspectionGallery.ofTarget(target, inspection));
    }
}
