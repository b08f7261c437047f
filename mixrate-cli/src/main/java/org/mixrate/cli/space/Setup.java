package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainFlags;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Inspection;

/** A model or a written update as the flags name it, ready to be simulated. */
sealed interface Setup {
    /** The flag that named it. */
    Flag source();

    List<String> coordinates();

    List<String> outputs();

    /** The chain, with the sampler of the flags if it needs one. */
    SpaceConvergence convergence(Arguments arguments);

    /** How it was read, without a sampler. Call it after the answer, when the mass is known. */
    Fields fields();

    /** The same with its sampler, for the descriptions. */
    Subject subject(Arguments arguments);

    /** As a phrase for the start of a sentence about distances; empty if the state is not transformed. */
    String scale();

    static Setup ofFile(Arguments arguments, Progress progress) {
        ChainFlags.refuseBeside(SpaceFlags.MODEL, arguments);
        if (SpaceFlags.isWritten(arguments)) {
            return Written.of(
                    SpaceFlags.MODEL, SpaceFlags.read(arguments, Stan::sweep, Stan::sweep), arguments, progress);
        }
        return Sampled.of(
                SpaceFlags.MODEL,
                Posterior.of(SpaceFlags.read(arguments, Stan::model, Stan::model)),
                arguments,
                progress);
    }

    /** A chain on the line. Its pilot run can start at the median, which the line's own methods find. */
    static Setup ofLine(Arguments arguments, Progress progress) {
        ChainFlags flags = new ChainFlags(arguments, progress);
        if (flags.isWritten())
            return Written.of(flags.source(), Sweep.of(((Chain.Written) flags.chain()).update()), arguments, progress);
        Target target = flags.target();
        Posterior posterior = flags.source().blaming(() -> {
            Model model = Model.of(target);
            List<Inspection.Quantile> quantiles = Convergence.inspect(target).quantiles();
            return Posterior.of(model)
                    .withFallback(Start.at(quantiles.get(quantiles.size() / 2).x()));
        });
        return Sampled.of(flags.source(), posterior, arguments, progress);
    }

    private static Fields shape(List<String> coordinates) {
        return new Fields()
                .add("dimension", new Value.Count(coordinates.size()))
                .add("coordinates", Phrases.names(coordinates));
    }

    /** A density, on which samplers run. */
    record Sampled(Flag source, Posterior posterior) implements Setup {
        private static Sampled of(Flag source, Posterior plain, Arguments arguments, Progress progress) {
            Optional<Mass> mass = SpaceFlags.mass(arguments);
            Posterior posterior = mass.isPresent() ? SpaceFlags.MASS.blaming(() -> plain.withMass(mass.get())) : plain;
            posterior = SpaceFlags.budget(arguments).map(posterior::withBudget).orElse(posterior);
            return new Sampled(
                    source,
                    posterior
                            .withSeed(ChainFlags.seed(arguments))
                            .withThreads(ChainFlags.threads(arguments))
                            .withProgress(progress));
        }

        @Override
        public List<String> coordinates() {
            return posterior.model().coordinates();
        }

        @Override
        public List<String> outputs() {
            return posterior.model().outputs();
        }

        @Override
        public SpaceConvergence convergence(Arguments arguments) {
            return arguments.required(ChainFlags.SAMPLER, text -> posterior.under(Formula.sampler(text)));
        }

        @Override
        public Fields fields() {
            return fields(posterior.mass().toString(), posterior.massFigures());
        }

        Fields fields(String mass, Optional<Mass.Given> figures) {
            return plainFields()
                    .add("mass", mass)
                    .add("inverseMetric", figures.isPresent() ? inverse(figures.get()) : Value.MISSING);
        }

        Fields plainFields() {
            return new Fields().add("target", posterior.model().toString()).addAll(shape(coordinates()));
        }

        private static Value inverse(Mass.Given mass) {
            List<Value> rows = new ArrayList<>();
            for (int i = 0; i < mass.dimension(); i++) {
                List<Value> row = new ArrayList<>();
                for (int j = 0; mass.isDense() && j < mass.dimension(); j++) row.add(Value.exact(mass.inverse(i, j)));
                rows.add(mass.isDense() ? new Value.Series(row) : Value.exact(mass.inverse(i, i)));
            }
            return new Value.Series(rows);
        }

        /** The model and its mass. */
        String text() {
            return text(posterior.mass());
        }

        String text(Mass mass) {
            if (mass == Mass.Named.IDENTITY) return posterior.model() + ", with the identity mass";
            return posterior.model() + ", with a " + mass + " mass"
                    + (mass instanceof Mass.Named ? " from a pilot run" : "");
        }

        @Override
        public Subject subject(Arguments arguments) {
            Sampler sampler = arguments.required(ChainFlags.SAMPLER, Formula::sampler);
            return new Subject(
                    sampler + " on " + text(),
                    fields().add("sampler", sampler.toString()),
                    "the target",
                    !sampler.adjusted(),
                    "every mean is",
                    Phrases.STANS_STARTS,
                    "");
        }

        @Override
        public String scale() {
            return source.equals(SpaceFlags.MODEL) ? "on the unconstrained scale, " : "";
        }
    }

    /** An update, which is the whole chain. */
    record Written(Flag source, Sweep sweep, SpaceConvergence chain) implements Setup {
        private static Written of(Flag source, Sweep sweep, Arguments arguments, Progress progress) {
            for (Flag flag : List.of(ChainFlags.SAMPLER, SpaceFlags.MASS)) {
                if (arguments.has(flag)) {
                    throw new InputException(
                            flag.name()
                                    + " has no bearing on a written update, which is the whole chain; leave it out, or name a Stan model");
                }
            }
            SpaceConvergence chain = SpaceConvergence.of(sweep);
            chain = SpaceFlags.budget(arguments).map(chain::withBudget).orElse(chain);
            return new Written(
                    source,
                    sweep,
                    chain.withSeed(ChainFlags.seed(arguments))
                            .withThreads(ChainFlags.threads(arguments))
                            .withProgress(progress));
        }

        @Override
        public List<String> coordinates() {
            return sweep.coordinates();
        }

        @Override
        public List<String> outputs() {
            return sweep.coordinates();
        }

        @Override
        public SpaceConvergence convergence(Arguments arguments) {
            return chain;
        }

        @Override
        public Fields fields() {
            return new Fields().add("update", sweep.toString()).addAll(shape(coordinates()));
        }

        @Override
        public Subject subject(Arguments arguments) {
            return new Subject(
                    sweep.toString(), fields(), "its stationary law", false, "every mean is", Phrases.STANS_STARTS, "");
        }

        @Override
        public String scale() {
            return "";
        }
    }
}
