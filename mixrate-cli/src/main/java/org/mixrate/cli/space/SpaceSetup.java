package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Sweep;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.line.ChainDescription;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;

/** A model or a written update as the flags name it, ready to be simulated. */
sealed interface SpaceSetup {
    /** What a W1 distance bounds. The mean of a square, say, can be off by more. */
    String MEANS = "the mean of every coordinate is";

    /** The flag that named it. */
    Flag source();

    List<String> coordinates();

    /** The coordinates as people should read them, such as log(tau). */
    List<String> labels();

    List<String> outputs();

    /** The chain, with the sampler of the flags if it needs one. */
    SpaceConvergence convergence(Arguments arguments);

    /** How it was read, without a sampler. Call it after the answer, when the mass is known. */
    Fields fields();

    /** The same with its sampler, for the descriptions. */
    Subject subject(Arguments arguments);

    /** Whether some coordinate is a transform of its parameter. */
    default boolean isTransformed() {
        return !labels().equals(coordinates());
    }

    /** Adds a column for each coordinate of a row's point, under its name with the prefix. */
    default <R> void addCoordinates(Table<R> table, String prefix, Function<R, List<Double>> point) {
        for (int k : Table.indices(coordinates().size()))
            table.column(
                    prefix + coordinates().get(k),
                    row -> Value.exact(point.apply(row).get(k)));
    }

    default Fields shape() {
        return new Fields()
                .add("dimension", coordinates().size())
                .add("coordinates", Value.names(coordinates()))
                .add("coordinateLabels", Value.names(labels()));
    }

    /** A density, on which samplers run. */
    record Sampled(Flag source, Posterior posterior) implements SpaceSetup {

        @Override
        public List<String> coordinates() {
            return posterior.model().coordinates();
        }

        @Override
        public List<String> labels() {
            return posterior.model().labels();
        }

        @Override
        public List<String> outputs() {
            return posterior.model().outputs();
        }

        @Override
        public SpaceConvergence convergence(Arguments arguments) {
            Sampler sampler = SamplerFlags.sampler(arguments);
            return SamplerFlags.SAMPLER.blaming(() -> posterior.under(sampler));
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
            Fields fields = new Fields().add("target", posterior.model().toString());
            if (!source.equals(SpaceFlags.MODEL))
                fields.add(
                        "support",
                        ChainDescription.ends(
                                posterior.model().onLine().orElseThrow().support()));
            return fields.addAll(shape());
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

        /** The model and its mass, without a sampler. */
        Subject target() {
            return Subject.plain(text(posterior.mass()), fields());
        }

        String text(Mass mass) {
            if (mass == Mass.Named.IDENTITY) return posterior.model() + ", with the identity mass";
            return posterior.model() + ", with a " + mass + " mass"
                    + (mass instanceof Mass.Named ? " from a pilot run" : "");
        }

        @Override
        public Subject subject(Arguments arguments) {
            Sampler sampler = SamplerFlags.sampler(arguments);
            return new Subject(
                    sampler + " on " + text(posterior.mass()),
                    fields().add("sampler", sampler.toString()),
                    "the target",
                    !sampler.adjusted(),
                    (isTransformed() ? "on the unconstrained scale, " : "") + MEANS,
                    Phrases.STANS_STARTS,
                    "");
        }
    }

    /** An update, which is the whole chain. */
    record Written(Flag source, Sweep sweep, SpaceConvergence chain) implements SpaceSetup {

        @Override
        public List<String> coordinates() {
            return sweep.coordinates();
        }

        @Override
        public List<String> labels() {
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
            Fields fields = new Fields().add("update", sweep.toString());
            if (!source.equals(SpaceFlags.MODEL))
                fields.add("support", ChainDescription.ends(sweep.supports().get(0)));
            return fields.addAll(shape());
        }

        @Override
        public Subject subject(Arguments arguments) {
            return new Subject(
                    sweep.toString(), fields(), "its stationary law", false, MEANS, Phrases.STANS_STARTS, "");
        }
    }
}
