package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;
import org.mixrate.lang.Formula;
import org.mixrate.sampler.LineSampler;

/** The flags that name a sampler, or say among which to choose and by what. */
public final class SamplerFlags {
    /** Programs differ in what they call the step, so the help of each flag defines it. */
    private static final String STEP =
            " With z standard normal and g the gradient of the log density, the step S means: "
                    + each(SamplerFamily.Kind::definition, "; ") + "."
                    + " BlackJAX's MALA with step_size h has S = sqrt(2 h). Its random-walk, Barker and HMC steps, and Stan's stepsize,"
                    + " are S itself, given the same mass.";

    private static final String ADAPTED =
            " A setting that is left out, as in mala or hmc(leapfrogs=5), is tuned first, for the question asked."
                    + " nuts without a step runs after Stan's warm-up, and is the default for a Stan program;"
                    + " with or without one it takes maxdepth=N, by default 10.";

    public static final Flag SAMPLER = Flag.single(
                    "--sampler",
                    "SAMPLER",
                    "rwm(step=0.5)",
                    each(kind -> kind + (kind.hasLeapfrogs() ? "(step=S, leapfrogs=N)" : "(step=S)"), ", ")
                            + " or independence(proposal=DISTRIBUTION)." + ADAPTED + STEP)
            .offering(Formula.samplerExamples());
    static final Flag SAMPLERS = Flag.repeated(
                    "--sampler", "SAMPLER", "mala(step=1)", "A sampler, as for rate. Give two or more." + STEP)
            .offering(Formula.samplerExamples());
    static final Flag FAMILY = Flag.single(
                    "--sampler",
                    "FAMILY",
                    "rwm",
                    "One of " + each(String::valueOf, ", ")
                            + ". hmc(leapfrogs=N), hmc(step=S) and nuts(maxdepth=N) hold one setting fixed." + STEP)
            .offering(SamplerFamily.Kind.values());
    static final Flag OBJECTIVE = Flag.single(
                    "--objective",
                    "NAME",
                    "precision",
                    "rate; burnin, with --start and --tolerance; or precision, with --of. By default rate, and on the line burnin if no setting has a rate.")
            .offering(List.of("rate", "burnin", "precision"));

    private SamplerFlags() {}

    private static String each(Function<SamplerFamily.Kind, String> words, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (SamplerFamily.Kind kind : SamplerFamily.Kind.values()) text.add(words.apply(kind));
        return text.toString();
    }

    public static Sampler sampler(Arguments arguments) {
        if (!arguments.has(SAMPLER)) {
            throw new InputException(SAMPLER.name() + " is missing; add it, as in " + SAMPLER.example()
                    + ". mixrate tune finds a good step");
        }
        return arguments.required(SAMPLER, Formula::sampler);
    }

    public static Optional<Sampler> optionalSampler(Arguments arguments) {
        return arguments.optional(SAMPLER, Formula::sampler);
    }

    public static List<Sampler> samplers(Arguments arguments) {
        requireSeveral(arguments);
        return arguments.all(SAMPLERS, Formula::sampler);
    }

    static void requireSeveral(Arguments arguments) {
        int count = outlines(arguments).size();
        if (count < 2) {
            throw new InputException(
                    SAMPLERS.name() + " must be given at least twice; add one, as in " + SAMPLERS.example());
        }
        SAMPLERS.blaming(() -> Limit.SAMPLERS.require(count));
    }

    /** The samplers of the flags, with any member of its family in place of one that is still to be tuned. */
    public static List<Sampler> outlines(Arguments arguments) {
        return arguments.all(
                SAMPLER,
                text -> Formula.unsetSampler(text)
                        .map(family -> family.with(1, 1))
                        .orElseGet(() -> Formula.sampler(text)));
    }

    static boolean lacksSetting(Arguments arguments) {
        return arguments.all(SAMPLER, Formula::unsetSampler).stream().anyMatch(Optional::isPresent);
    }

    /** As --objective names it. */
    static String name(Objective objective) {
        if (objective instanceof Objective.Rate) return "rate";
        return objective instanceof Objective.Burnin ? "burnin" : "precision";
    }

    public static SamplerFamily family(Arguments arguments) {
        return arguments.required(FAMILY, Formula::samplerFamily);
    }

    /** Whether some sampler of the flags can only be simulated. One that cannot be read is refused later, in its turn. */
    public static boolean lacksQuadrature(Question question, Arguments arguments) {
        try {
            List<Sampler> named =
                    question == Question.TUNE ? List.of(family(arguments).with(1, 1)) : outlines(arguments);
            for (Sampler sampler : named) {
                if (!(sampler instanceof LineSampler)) return true;
            }
            return false;
        } catch (InputException unread) {
            return false;
        }
    }

    public static boolean namesObjective(Arguments arguments) {
        return arguments.has(OBJECTIVE);
    }

    /** {@code start} and {@code precision} read the flags whose meaning depends on the kind of chain. */
    public static Objective objective(Arguments arguments, Supplier<Start> start, Supplier<Objective> precision) {
        String name = arguments.optional(OBJECTIVE, String::strip).orElse("rate");
        Objective objective = switch (name) {
            case "rate" -> new Objective.Rate();
            case "burnin" -> new Objective.Burnin(start.get(), GoalFlags.tolerance(arguments));
            case "precision" -> precision.get();
            default ->
                throw new InputException(
                        OBJECTIVE.name() + ": choose rate, burnin or precision; got " + Shell.quote(name));
        };
        requireObjective(arguments, GoalFlags.START, "burnin", name);
        requireObjective(arguments, GoalFlags.TOLERANCE, "burnin", name);
        requireObjective(arguments, GoalFlags.OF, "precision", name);
        return objective;
    }

    private static void requireObjective(Arguments arguments, Flag flag, String owner, String chosen) {
        if (arguments.has(flag) && !chosen.equals(owner)) {
            throw new InputException(flag.name() + " has no bearing on the objective " + chosen
                    + "; leave it out, or use " + OBJECTIVE.name() + " " + owner);
        }
    }
}
