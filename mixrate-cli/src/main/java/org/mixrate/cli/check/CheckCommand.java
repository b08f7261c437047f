package org.mixrate.cli.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.Posterior;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.space.ModelSource;
import org.mixrate.cli.space.SpaceFlags;
import org.mixrate.cli.view.Report;
import org.mixrate.io.RunFile;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.result.RunCheck;

/** Judges a run of Stan's NUTS on a model, or on each of two. */
public final class CheckCommand implements Command {

    private static final Flag MODEL = Flag.repeated(
            "--model",
            "FILE",
            "model.stan",
            "A Stan program. Give two to learn which is cheaper for an effective draw.");
    private static final Flag DATA = Flag.repeated(
            "--data", "FILE", "data.json", "Its data, in CmdStan's JSON: one file, or one for each program.");
    private static final Flag WARMUP =
            Flag.single("--warmup", "N", "500", "The warm-up iterations of each chain. By default 1000.");
    private static final Flag DRAWS =
            Flag.single("--draws", "N", "2000", "The draws of all chains together. By default 4000.");
    private static final Flag CHAINS = Flag.single("--chains", "N", "2", "By default 4.");
    private static final Flag MASS = Flag.single(
                    "--mass",
                    "NAME",
                    "dense",
                    "The metric that the warm-up adapts: diagonal, which is the default, dense or identity.")
            .offering(Mass.Named.values());
    private static final Flag ADAPT_DELTA =
            Flag.single("--adapt-delta", "P", "0.95", "The acceptance that the step is adapted to. By default 0.8.");
    private static final Flag MAX_DEPTH =
            Flag.single("--max-depth", "N", "12", "The greatest depth of a tree. By default 10.");
    private static final Flag START = Flag.single(
            "--start",
            "FILE.json|X",
            "init.json",
            "Stan's initial values; or numbers on the unconstrained scale, as for burnin. By default uniform(-2, 2).");
    private static final Flag RUN = Flag.repeated(
            "--run",
            "FILE",
            "output_1.csv",
            "Judge a finished run: CmdStan's CSV file of one chain. Repeat it for each chain.");
    private static final Flag BUDGET = Flag.single(
            "--budget",
            "N",
            "1e8",
            "About the most gradients to spend. A larger budget tries more chains and settings of a dear model.");

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String summary() {
        return "Will Stan's run on my model converge, and what is the cheapest run that does?";
    }

    @Override
    public List<Flag> flags() {
        return List.of(
                MODEL,
                DATA,
                SpaceFlags.INCLUDE,
                WARMUP,
                DRAWS,
                CHAINS,
                MASS,
                ADAPT_DELTA,
                MAX_DEPTH,
                START,
                RUN,
                BUDGET,
                RunFlags.SEED,
                RunFlags.THREADS);
    }

    @Override
    public List<String> examples() {
        return List.of("--model examples/schools.stan --data examples/schools.json --budget 2e6");
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        RunFlags.check(arguments);
        if (arguments.has(RUN)) return finished(arguments, progress);
        NutsSettings settings = settings(arguments);
        List<Posterior> posteriors = posteriors(arguments, progress);
        List<Start> starts = posteriors.stream()
                .map(posterior -> start(arguments, posterior.model()))
                .toList();
        List<CheckDescription> descriptions = new ArrayList<>();
        for (int i = 0; i < posteriors.size(); i++) {
            Model model = posteriors.get(i).model();
            Posterior posterior = posteriors
                    .get(i)
                    .withProgress(posteriors.size() > 1 ? progress.within("program " + (i + 1)) : progress);
            Start start = starts.get(i);
            RunCheck check = (arguments.has(START) ? START : MODEL).blaming(() -> posterior.check(settings, start));
            descriptions.add(new CheckDescription(model, start, check));
        }
        return descriptions.size() == 1 ? descriptions.get(0).report() : new ProgramsDescription(descriptions).report();
    }

    private static Report finished(Arguments arguments, Progress progress) {
        for (Flag flag : List.of(WARMUP, DRAWS, CHAINS, MASS, ADAPT_DELTA, MAX_DEPTH, START))
            arguments.refuse(flag, "has no bearing on a finished run, whose files hold its settings; leave it out");
        if (arguments.all(MODEL, FileName::read).size() > 1)
            throw new InputException(MODEL.name() + ": with " + RUN.name() + ", give only the program of that run");
        Posterior posterior = posteriors(arguments, progress).get(0);
        List<FinishedChain> chains = arguments.all(RUN, name -> RunFile.read(FileName.read(name), posterior.model()));
        return new FinishedRunDescription(posterior.model(), RUN.blaming(() -> posterior.check(chains))).report();
    }

    private static NutsSettings settings(Arguments arguments) {
        NutsSettings usual = NutsSettings.DEFAULT;
        int warmup = (int) NumberFlags.within(Limit.WARMUP, arguments, WARMUP).orElse(usual.warmup());
        int chains = (int) NumberFlags.within(Limit.CHAINS, arguments, CHAINS).orElse(usual.chains());
        int draws =
                (int) NumberFlags.within(Limit.DRAWS, arguments, DRAWS).orElse((long) chains * usual.drawsPerChain());
        int depth =
                (int) NumberFlags.within(Limit.MAX_DEPTH, arguments, MAX_DEPTH).orElse(usual.maxDepth());
        Mass.Named metric = arguments.optional(MASS, CheckCommand::metric).orElse(usual.metric());
        NutsSettings settings =
                DRAWS.blaming(() -> new NutsSettings(warmup, draws, chains, metric, usual.adaptDelta(), depth));
        return arguments
                .optional(ADAPT_DELTA, text -> settings.withAdaptDelta(Formula.number(text)))
                .orElse(settings);
    }

    private static Mass.Named metric(String text) {
        for (Mass.Named named : Mass.Named.values()) {
            if (text.equals(named.toString()) || text.equals(StanArguments.metric(named))) return named;
        }
        throw new InputException("choose diagonal, dense or identity; got " + Shell.quote(text));
    }

    private static Start start(Arguments arguments, Model model) {
        return arguments
                .optional(START, text -> SpaceFlags.start(text, Optional.of(model)))
                .orElse(Start.DEFAULT);
    }

    private static List<Posterior> posteriors(Arguments arguments, Progress progress) {
        arguments.required(MODEL, FileName::read);
        List<String> programs = arguments.all(MODEL, word -> word);
        List<String> data = arguments.all(DATA, word -> word);
        if (programs.size() > 2) throw new InputException(MODEL.name() + ": give one program, or two to compare");
        if (data.size() > programs.size())
            throw new InputException(DATA.name() + ": give one file, or one for each program");
        OptionalLong budget = NumberFlags.within(Limit.BUDGET, arguments, BUDGET);
        List<Posterior> posteriors = new ArrayList<>();
        for (String program : programs) {
            ModelSource source = ModelSource.of(arguments, program, data, posteriors.size());
            if (source.isUpdate())
                throw new InputException("check runs NUTS on a Stan program, and " + program
                        + " is a written update; ask burnin or rate about that");
            if (programs.size() > 1) source.requireCountedWork();
            Posterior posterior = Posterior.of(source.model());
            posteriors.add(RunFlags.apply(
                    budget.isPresent() ? posterior.withBudget(budget.getAsLong()) : posterior, arguments, progress));
        }
        return posteriors;
    }
}
