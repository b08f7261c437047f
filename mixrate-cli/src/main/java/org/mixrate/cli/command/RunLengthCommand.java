package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Report;
import org.mixrate.result.RunLength;

/** The autocorrelation time of an observable, and the steps that give its mean a standard error. */
final class RunLengthCommand implements LineCommand {
    @Override
    public String name() {
        return "runlength";
    }

    @Override
    public String summary() {
        return "How many more steps give a mean the standard error that I want?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with(GoalFlags.OF, GoalFlags.ERROR);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--target", "normal(0, 1)", "--sampler", "rwm(step=2.4)", "--error", "0.01"),
                List.of("--target", "gamma(3, 1)", "--sampler", "barker(step=2)", "--of", "x > 5", "--error", "0.001"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        Chain chain = flags.chain();
        Observable observable = flags.observable(chain.support());
        double error = GoalFlags.error(arguments);
        Convergence convergence = flags.convergence(chain);
        RunLength runLength;
        try {
            runLength = GoalFlags.OF.blaming(() -> convergence.runLength(observable, error));
        } catch (InputException refusal) {
            // The formula is at fault only if the chain passes without it.
            flags.source().blaming(() -> convergence.runLength(Observable.STATE, error));
            throw refusal;
        }
        return new RunLengthDescription(Subject.of(chain), observable.text(), error, runLength)
                .report()
                .illustrated(() -> RunLengthGallery.of(new Stage(chain, convergence), runLength, error));
    }
}
