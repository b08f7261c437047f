package org.mixrate.cli.thesis;

import java.util.List;
import java.util.TreeSet;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Progress;

/** The thesis's three figures and its claims, recomputed. */
public final class ThesisCommand implements Command {
    private static final int MOST_LENGTHS = 6;
    private static final int MOST_CURVES = 7;
    private static final double SMALLEST = 1e-3;
    private static final double LARGEST = 1e3;

    /** Beyond this ratio of step to sd, the gaps that the claims are about are too small to resolve. */
    private static final int MOST_APART = 100;

    /** The claim is only that there is a rate, so its proof may give up much of the gap, and is then quick. */
    private static final double PROOF_SLACK = 0.4;

    private static final Flag STEP = Flag.single("--step", "S", "0.5", "The random walk's step. By default 0.5.");
    private static final Flag SD = Flag.single("--sd", "S", "1", "The sd of its normal target. By default 1.");
    private static final Flag LENGTHS =
            Flag.single("--lengths", "A,B,...", "1.5,1", "HMC's path lengths, step times leapfrogs. By default 1.5,1.");
    private static final Flag LEAPFROGS = Flag.single(
            "--leapfrogs", "N,M,...", "2,5", "The numbers of leapfrogs to set against one. By default 2,5.");

    @Override
    public String name() {
        return "thesis";
    }

    @Override
    public String summary() {
        return "Do the thesis's claims hold? (--output DIR writes its three figures.)";
    }

    @Override
    public List<Flag> flags() {
        return List.of(OutputFlags.FOLDER, STEP, SD, LENGTHS, LEAPFROGS, RunFlags.SEED, RunFlags.THREADS);
    }

    @Override
    public List<String> examples() {
        return List.of("--step 0.8 --lengths 1.5 --leapfrogs 2");
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        Thesis.Settings settings = new Thesis.Settings(
                arguments.optional(STEP, text -> size(Formula.number(text))).orElse(0.5),
                arguments.optional(SD, text -> size(Formula.number(text))).orElse(1.0),
                arguments.optional(LENGTHS, ThesisCommand::lengths).orElse(List.of(1.5, 1.0)),
                arguments.optional(LEAPFROGS, ThesisCommand::leapfrogs).orElse(List.of(1, 2, 5)));
        double ratio = settings.step() / settings.sd();
        if (Math.max(ratio, 1 / ratio) > MOST_APART) {
            throw new InputException(STEP.name() + " must be within a factor of " + MOST_APART + " of " + SD.name()
                    + "; got " + Numbers.text(settings.step()) + " and " + Numbers.text(settings.sd()));
        }
        int threads = RunFlags.threads(arguments);
        RunFlags.check(arguments);
        Thesis thesis = new Thesis(
                settings,
                chain -> Convergence.of(chain)
                        .withThreads(threads)
                        .withProgress(doing -> progress.report(chain + ": " + doing)),
                RunFlags.prover(arguments, progress.reportsOnly()).withSlack(PROOF_SLACK));
        return new ThesisDescription(thesis).report(() -> Gallery.of("", new ThesisFigures(thesis).sketches()));
    }

    private static double size(double value) {
        if (value >= SMALLEST && value <= LARGEST) return value;
        throw new InputException("give a number from " + Numbers.text(SMALLEST) + " to " + Numbers.text(LARGEST)
                + "; got " + Numbers.text(value));
    }

    private static List<Double> lengths(String text) {
        List<Double> lengths = NumberFlags.list(text).stream()
                .map(ThesisCommand::size)
                .distinct()
                .toList();
        if (lengths.size() > MOST_LENGTHS)
            throw new InputException("give at most " + MOST_LENGTHS + " lengths; got " + lengths.size());
        return lengths;
    }

    private static List<Integer> leapfrogs(String text) {
        TreeSet<Integer> counts = new TreeSet<>(List.of(1));
        for (double count : NumberFlags.list(text)) {
            counts.add((int) Limit.LEAPFROGS.require(count));
        }
        if (counts.size() < 2 || counts.size() > MOST_CURVES) {
            throw new InputException(
                    "give from 1 to " + (MOST_CURVES - 1) + " numbers above 1, as in " + LEAPFROGS.sample());
        }
        return List.copyOf(counts);
    }
}
