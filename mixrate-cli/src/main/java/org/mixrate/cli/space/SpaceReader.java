package org.mixrate.cli.space;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Sweep;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.line.LineFlags;
import org.mixrate.cli.line.LineSetup;
import org.mixrate.numerics.Progress;

/** Makes the {@link SpaceSetup} that the flags name. */
record SpaceReader(Question question, Arguments arguments, Progress progress) {
    SpaceSetup ofFile() {
        LineFlags.refuseBeside(SpaceFlags.MODEL, arguments);
        ModelSource source = new ModelSource(
                arguments,
                arguments.required(SpaceFlags.MODEL, word -> word),
                arguments.optional(SpaceFlags.DATA, word -> word));
        if (source.isUpdate()) return written(SpaceFlags.MODEL, source.sweep());
        return sampled(SpaceFlags.MODEL, Posterior.of(source.model()));
    }

    SpaceSetup ofLine() {
        LineSetup line = LineFlags.read(arguments);
        if (line instanceof LineSetup.Written written) return written(line.source(), Sweep.of(written.update()));
        return sampled(line.source(), line.source().blaming(() -> Posterior.of(((LineSetup.Sampled) line).target())));
    }

    private SpaceSetup sampled(Flag source, Posterior plain) {
        Optional<Mass> mass = mass();
        Posterior posterior = mass.isPresent() ? SpaceFlags.MASS.blaming(() -> plain.withMass(mass.get())) : plain;
        OptionalLong budget = NumberFlags.within(Limit.BUDGET, arguments, SpaceFlags.BUDGET);
        if (budget.isPresent()) posterior = posterior.withBudget(budget.getAsLong());
        return new SpaceSetup.Sampled(source, RunFlags.apply(posterior, arguments, progress));
    }

    private Optional<Mass> mass() {
        Optional<Mass> given = SpaceFlags.mass(arguments);
        List<Sampler> samplers = question == Question.TUNE ? List.of() : SamplerFlags.outlines(arguments);
        if (samplers.isEmpty()
                || samplers.stream()
                        .anyMatch(sampler -> sampler.proposalDensity().isEmpty())) return given;
        if (given.orElse(Mass.Named.IDENTITY) != Mass.Named.IDENTITY)
            arguments.refuse(
                    SpaceFlags.MASS,
                    "has no bearing on an independence sampler, which has no step for it to shape; leave it out");
        return Optional.of(Mass.Named.IDENTITY);
    }

    static void refuseSampler(Arguments arguments) {
        for (Flag flag : List.of(SamplerFlags.SAMPLER, SpaceFlags.MASS))
            arguments.refuse(
                    flag,
                    "has no bearing on a written update, which is the whole chain; leave it out, or name a Stan model");
    }

    private SpaceSetup written(Flag source, Sweep sweep) {
        refuseSampler(arguments);
        SpaceConvergence chain = SpaceConvergence.of(sweep);
        OptionalLong budget = NumberFlags.within(Limit.BUDGET, arguments, SpaceFlags.BUDGET);
        if (budget.isPresent()) chain = chain.withBudget(budget.getAsLong());
        return new SpaceSetup.Written(source, sweep, RunFlags.apply(chain, arguments, progress));
    }
}
