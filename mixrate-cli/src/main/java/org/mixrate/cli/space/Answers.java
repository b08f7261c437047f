package org.mixrate.cli.space;

import java.util.List;
import java.util.function.Supplier;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainFlags;
import org.mixrate.cli.command.ChoiceFlags;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.Numerals;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.TuningDescription;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Tuning;

/** Puts each command's question to a chain in R^d. */
record Answers(Setup setup, Arguments arguments) {
    private static final int DEFAULT_DRAWS = 4000;

    Report to(String command) {
        return switch (command) {
            case "inspect" -> inspect();
            case SampleCommand.NAME -> sample();
            case "rate" -> rate();
            case "profile" -> profile();
            case "burnin" -> burnin();
            case "runlength" -> runLength();
            case "tune" -> tune(sampled(command));
            case "compare" -> compare(sampled(command));
            default ->
                throw new InputException(command + " is for chains with one parameter, and this has "
                        + setup.coordinates().size()
                        + "; mixrate profile brackets W(x), which is 1 − κ for nearby points");
        };
    }

    static InputException noSamplers(String command) {
        return new InputException(
                command + " chooses among samplers, and a written update is the whole chain; name a Stan model");
    }

    private Setup.Sampled sampled(String command) {
        if (setup instanceof Setup.Sampled sampled) return sampled;
        throw noSamplers(command);
    }

    /** A refusal during a run is the fault of the flag if that was given and the refusal is about it, and else of the model. */
    private <T> T blaming(Flag flag, Supplier<T> work) {
        return (arguments.has(flag) ? flag : setup.source()).blaming(work);
    }

    private Gallery.Sketch pilot(SpaceConvergence chain) {
        return deadline -> PilotPicture.of(chain.pilot(), setup.coordinates());
    }

    private Report inspect() {
        if (setup instanceof Setup.Sampled sampled) {
            double[][] points = SpaceFlags.points(arguments, setup.coordinates().size());
            return Inspections.ofModel(sampled, sampled.posterior().inspect(points), arguments);
        }
        if (arguments.has(PlaceFlags.AT)) {
            throw new InputException(PlaceFlags.AT.name() + ": a written update has no log density to read; leave out "
                    + PlaceFlags.AT.name());
        }
        return Inspections.ofUpdate((Setup.Written) setup);
    }

    private Report sample() {
        int draws = arguments
                .optional(SampleCommand.DRAWS, text -> {
                    int count = Numerals.wholeNumber(text, "the number of draws", 1, 1_000_000_000);
                    Posterior.checkDraws(count, setup.outputs().size());
                    return count;
                })
                .orElse(DEFAULT_DRAWS);
        if (setup instanceof Setup.Sampled sampled && !arguments.has(ChainFlags.SAMPLER)) {
            return new SampleAnswer(
                            setup,
                            setup.source().blaming(() -> sampled.posterior().sample(draws)))
                    .report();
        }
        SpaceConvergence chain = setup.convergence(arguments);
        return new SampleAnswer(setup, setup.source().blaming(() -> chain.sample(draws))).report();
    }

    private Report rate() {
        SpaceConvergence chain = setup.convergence(arguments);
        SpaceRate rate = setup.source().blaming(chain::rate);
        return new RateAnswer(setup.subject(arguments), setup.scale(), rate).report(pilot(chain));
    }

    private Report profile() {
        if (arguments.has(PlaceFlags.RANGE)) {
            throw new InputException(
                    PlaceFlags.RANGE.name() + " is for chains with one parameter; give each point with "
                            + PlaceFlags.AT.name() + ", or none for draws");
        }
        SpaceConvergence chain = setup.convergence(arguments);
        double[][] points = SpaceFlags.points(arguments, setup.coordinates().size());
        SpaceProfile profile = blaming(PlaceFlags.AT, () -> chain.profile(points));
        return new ProfileAnswer(setup, setup.subject(arguments), profile).report();
    }

    private Report burnin() {
        SpaceConvergence chain = setup.convergence(arguments);
        Start start = SpaceFlags.start(arguments);
        Tolerance tolerance = GoalFlags.tolerance(arguments);
        Pairing pairing = SpaceFlags.pairing(arguments);
        SpaceBurnin burnin = blaming(GoalFlags.START, () -> chain.burnin(start, tolerance, pairing));
        return new BurninAnswer(setup.subject(arguments), setup.scale(), burnin).report(pilot(chain));
    }

    private Report runLength() {
        SpaceConvergence chain = setup.convergence(arguments);
        double error = GoalFlags.error(arguments);
        Objective of = SpaceFlags.precision(arguments, setup.outputs());
        SpaceRunLength length = blaming(
                GoalFlags.OF,
                () -> of instanceof Objective.PrecisionOf named
                        ? chain.runLength(named.quantity(), error)
                        : chain.runLength(((Objective.Precision) of).observable(), error));
        String scale = of instanceof Objective.PrecisionOf ? "" : setup.scale();
        return new RunLengthAnswer(setup.subject(arguments), scale, length, error).report(pilot(chain));
    }

    private Report tune(Setup.Sampled sampled) {
        SamplerFamily family = ChoiceFlags.family(arguments);
        Objective objective = ChoiceFlags.objective(
                arguments, () -> SpaceFlags.start(arguments), () -> SpaceFlags.precision(arguments, setup.outputs()));
        Tuning tuning = blaming(
                objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF,
                () -> sampled.posterior().tune(family, objective));
        Report report =
                new TuningDescription(setup.fields(), sampled.text(), Phrases.STANS_STARTS, family, tuning).report();
        return Phrases.finished(
                report,
                () -> tuning.tried().isEmpty()
                        ? new Gallery(
                                "Which settings are best?",
                                sampled.text(),
                                "",
                                Terms.WORK,
                                List.of(deadline ->
                                        PilotPicture.of(sampled.posterior().pilot(), setup.coordinates())))
                        : TuningGallery.of(sampled.text(), tuning, report.table()));
    }

    private Report compare(Setup.Sampled sampled) {
        List<Sampler> samplers = ChoiceFlags.samplers(arguments);
        for (Sampler sampler : samplers)
            ChainFlags.SAMPLER.blaming(() -> sampled.posterior().under(sampler));
        return new ComparisonAnswer(
                        sampled,
                        setup.source().blaming(() -> sampled.posterior().compare(samplers)))
                .report();
    }
}
