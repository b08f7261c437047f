package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Sweep;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.line.ChainDescription;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.NutsWarmup;
import org.mixrate.result.RunCheck;
import org.mixrate.sampler.AdaptedNuts;

/** A model or a written update as the flags name it, ready to be simulated. */
abstract sealed class SpaceSetup {
    /** The flag that named it. */
    final Flag source;

    final List<String> coordinates;

    /** The coordinates as people should read them, such as log(tau). */
    final List<String> labels;

    final List<String> outputs;

    private SpaceSetup(Flag source, List<String> coordinates, List<String> labels, List<String> outputs) {
        this.source = source;
        this.coordinates = coordinates;
        this.labels = labels;
        this.outputs = outputs;
    }

    /** The chain, with the sampler of the flags if it needs one. */
    abstract SpaceConvergence convergence(Arguments arguments);

    /** That chain, for the descriptions. Call it after the answer, when the mass is known. */
    abstract Subject subject(Arguments arguments);

    /** A W1 distance bounds the error in the mean of a coordinate. The mean of a square, say, can be off by more. */
    final Subject subject(String text, Fields read, String goal, boolean biased) {
        String means = (isTransformed() ? "on the unconstrained scale, " : "") + "the mean of every coordinate is";
        return new Subject(text, read, goal, biased, means, Phrases.STANS_STARTS, "");
    }

    /** Whether the state is one real number, and quadrature can take the chain. */
    boolean isOnLine() {
        return coordinates.size() == 1;
    }

    GeneratedQuantities generated() {
        return GeneratedQuantities.none();
    }

    /** The outputs and then the generated quantities, which are prepared on first use. */
    final List<String> quantities() {
        return Stream.concat(outputs.stream(), generated().names().stream()).toList();
    }

    /** Whether some coordinate is a transform of its parameter. */
    final boolean isTransformed() {
        return !labels.equals(coordinates);
    }

    /** Adds a column for each coordinate of a row's point, under its name with the prefix. */
    final <R> void addCoordinates(Table<R> table, String prefix, Function<R, List<Double>> point) {
        for (int k : Table.indices(coordinates.size()))
            table.column(
                    prefix + coordinates.get(k),
                    row -> Value.exact(point.apply(row).get(k)));
    }

    final Fields shape() {
        return new Fields()
                .add("dimension", coordinates.size())
                .add("coordinates", Value.names(coordinates))
                .add("coordinateLabels", Value.names(labels));
    }

    /** A density, on which samplers run. */
    static final class Sampled extends SpaceSetup {
        final Posterior posterior;

        /** The chain, if its step and mass come from a warm-up. It knows them once it has answered. */
        private Optional<SpaceConvergence> warmed = Optional.empty();

        Sampled(Flag source, Posterior posterior) {
            super(
                    source,
                    posterior.model().coordinates(),
                    posterior.model().labels(),
                    posterior.model().outputs());
            this.posterior = posterior;
        }

        @Override
        SpaceConvergence convergence(Arguments arguments) {
            Sampler sampler = sampler(arguments);
            Flag blamed = arguments.has(SamplerFlags.SAMPLER) ? SamplerFlags.SAMPLER : SpaceFlags.MASS;
            SpaceConvergence chain = blamed.blaming(() -> posterior.under(sampler));
            if (sampler instanceof AdaptedNuts) warmed = Optional.of(chain);
            return chain;
        }

        @Override
        GeneratedQuantities generated() {
            return posterior.model().generated();
        }

        @Override
        boolean isOnLine() {
            return super.isOnLine() && posterior.model().onLine().isPresent();
        }

        private Sampler sampler(Arguments arguments) {
            return source.equals(SpaceFlags.MODEL)
                    ? SamplerFlags.optionalSampler(arguments).orElseGet(Samplers::nuts)
                    : SamplerFlags.sampler(arguments);
        }

        @Override
        Subject subject(Arguments arguments) {
            Sampler sampler = sampler(arguments);
            Fields read = target().fields().add("sampler", sampler.toString());
            return subject(sampler + " on " + target().text(), read, "the target", !sampler.adjusted());
        }

        /** The model and its mass, without a sampler. */
        Subject target() {
            return target(posterior.mass(), posterior.massFigures());
        }

        Subject target(Mass mass, Optional<Mass.Given> figures) {
            if (warmed.isPresent()) {
                return warmed.get()
                        .warmup()
                        .map(this::target)
                        .orElseGet(() -> Subject.plain(
                                posterior.model().toString(), plainFields().pad("mass", "inverseMetric", "warmup")));
            }
            Value inverse = figures.isPresent() ? inverse(figures.get()) : Value.MISSING;
            String origin = mass instanceof Mass.Named ? " from a pilot run" : "";
            String words = mass == Mass.Named.IDENTITY ? "the identity mass" : "a " + mass + " mass" + origin;
            return Subject.plain(
                    posterior.model() + ", with " + words,
                    plainFields().add("mass", mass.toString()).add("inverseMetric", inverse));
        }

        private Subject target(NutsWarmup warmup) {
            Optional<RunCheck.Failures> failures = warmup.failures();
            Fields runs = new Fields()
                    .add("step", Value.exact(warmup.step()))
                    .add("chains", warmup.chains())
                    .add(
                            "failed",
                            failures.isPresent()
                                    ? new Value.Count(failures.get().count())
                                    : Value.MISSING)
                    .add(
                            "failingUpper",
                            Value.exact(failures.map(RunCheck.Failures::upper).orElse(Double.NaN)));
            return Subject.plain(
                    posterior.model() + ", with the step " + Numbers.text(warmup.step(), 3) + " and the "
                            + warmup.metric() + " metric of the median of " + warmup.chains()
                            + " runs of Stan's warm-up",
                    plainFields()
                            .add("mass", warmup.metric().toString())
                            .add("inverseMetric", inverse(warmup.mass()))
                            .add("warmup", runs));
        }

        /** The model without its mass. */
        Fields plainFields() {
            Model model = posterior.model();
            Fields fields = new Fields().add("target", model.toString());
            if (!source.equals(SpaceFlags.MODEL))
                fields.add(
                        "support",
                        ChainDescription.ends(model.onLine().orElseThrow().support()));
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
    }

    /** An update, which is the whole chain. */
    static final class Written extends SpaceSetup {
        final Sweep sweep;
        private final SpaceConvergence chain;

        Written(Flag source, Sweep sweep, SpaceConvergence chain) {
            super(source, sweep.coordinates(), sweep.coordinates(), sweep.coordinates());
            this.sweep = sweep;
            this.chain = chain;
        }

        @Override
        boolean isOnLine() {
            return super.isOnLine() && !sweep.isInteger(0) && sweep.onLine().isPresent();
        }

        @Override
        SpaceConvergence convergence(Arguments arguments) {
            return chain;
        }

        @Override
        Subject subject(Arguments arguments) {
            Fields fields = new Fields().add("update", sweep.toString());
            if (!source.equals(SpaceFlags.MODEL))
                fields.add("support", ChainDescription.ends(sweep.supports().get(0)));
            return subject(sweep.toString(), fields.addAll(shape()), "its stationary law", false);
        }
    }
}
