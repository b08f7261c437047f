package org.mixrate.bench.wide;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.Convergence;
import org.mixrate.FiniteConvergence;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.Update;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.lang.Formula;

/** The questions for each kind of chain. {@code size} multiplies the points and draws that they ask for. */
record Questions(int size) {
    private static final double ERROR = 0.01;
    private static final int POINTS = 200;
    private static final int DRAWS = 4000;

    List<Question> ofTarget(Supplier<Target> target, String sampler, String rival) {
        String family = familyOf(sampler);
        Supplier<Convergence> chain =
                () -> Convergence.of(Formula.sampler(sampler).on(target.get()));
        List<Question> questions = new ArrayList<>(onTheLine(chain, "--sampler", sampler));
        questions.add(Question.of(
                "tune",
                () -> Tuner.on(target.get()).tune(Formula.samplerFamily(family), new Objective.Rate()),
                "--sampler",
                family));
        questions.add(Question.of(
                "compare",
                () -> Tuner.on(target.get()).compare(List.of(Formula.sampler(sampler), Formula.sampler(rival))),
                "--sampler",
                sampler,
                "--sampler",
                rival));
        questions.add(Question.of("inspect", () -> Convergence.inspect(target.get())));
        return questions;
    }

    List<Question> ofUpdate(Supplier<Update> update) {
        Supplier<Convergence> chain = () -> Convergence.of(Chain.of(update.get()));
        List<Question> questions = new ArrayList<>(onTheLine(chain));
        questions.add(Question.of("inspect", () -> chain.get().inspect()));
        return questions;
    }

    private List<Question> onTheLine(Supplier<Convergence> chain, String... sampler) {
        int count = POINTS * size;
        double[] points = IntStream.range(0, count)
                .mapToDouble(i -> 0.5 + i / (count - 1.0))
                .toArray();
        return List.of(
                ask("rate", () -> chain.get().rate(), sampler),
                ask("profile", () -> chain.get().profile(points), sampler, "--range", "0.5:1.5:" + count),
                ask("curvature", () -> chain.get().curvature(List.of()), sampler),
                ask(
                        "burnin",
                        () -> {
                            Convergence convergence = chain.get();
                            return convergence.bound(convergence.burnin(Start.DEFAULT, Tolerance.DEFAULT));
                        },
                        sampler),
                ask("runlength", () -> chain.get().runLength(Observable.STATE, ERROR), sampler, "--error", ERROR),
                ask("sample", () -> chain.get().sample(DRAWS * size), sampler, "--draws", DRAWS * size));
    }

    List<Question> ofModel(Supplier<Model> model, String sampler, String rival) {
        String family = familyOf(sampler);
        Supplier<Posterior> posterior = () -> Posterior.of(model.get());
        List<Question> questions =
                new ArrayList<>(inSpace(() -> posterior.get().under(Formula.sampler(sampler)), "--sampler", sampler));
        // A sampler that follows the gradient sticks at Stan's starts, which is found at once.
        questions.add(burnin(() -> posterior.get().under(Formula.sampler(rival)), "--sampler", rival));
        questions.add(Question.of(
                "tune",
                () -> posterior.get().tune(Formula.samplerFamily(family), new Objective.Rate()),
                "--sampler",
                family));
        questions.add(Question.of(
                "compare",
                () -> posterior.get().compare(List.of(Formula.sampler(sampler), Formula.sampler(rival))),
                "--sampler",
                sampler,
                "--sampler",
                rival));
        questions.add(Question.of("inspect", () -> posterior.get().inspect()));
        questions.add(sample(() -> posterior.get().sample(DRAWS * size)));
        return questions;
    }

    List<Question> ofSweep(Supplier<Sweep> sweep) {
        Supplier<SpaceConvergence> chain = () -> SpaceConvergence.of(sweep.get());
        List<Question> questions = new ArrayList<>(inSpace(chain));
        questions.add(burnin(chain));
        questions.add(Question.of("inspect", sweep));
        questions.add(sample(() -> chain.get().sample(DRAWS * size)));
        return questions;
    }

    private List<Question> inSpace(Supplier<SpaceConvergence> chain, String... sampler) {
        return List.of(
                ask("rate", () -> chain.get().rate(), sampler),
                ask("profile", () -> chain.get().profile(), sampler),
                ask("curvature", () -> chain.get().curvature(List.of()), sampler),
                ask("runlength", () -> chain.get().runLength(RunGoal.error(ERROR)), sampler, "--error", ERROR));
    }

    private static Question burnin(Supplier<SpaceConvergence> chain, String... sampler) {
        return ask("burnin", () -> chain.get().burnin(Start.DEFAULT, Tolerance.DEFAULT), sampler);
    }

    List<Question> ofFinite(Supplier<FiniteChain> read) {
        Supplier<FiniteConvergence> chain = () -> FiniteConvergence.of(read.get());
        return List.of(
                Question.of("rate", () -> chain.get().rate()),
                Question.of("profile", () -> chain.get().profile()),
                Question.of("curvature", () -> chain.get().curvature()),
                Question.of("burnin", () -> {
                    FiniteConvergence convergence = chain.get();
                    return convergence.bound(convergence.burnin(Start.DEFAULT, Tolerance.DEFAULT));
                }),
                Question.of(
                        "runlength",
                        () -> {
                            FiniteChain states = read.get();
                            double[] values = IntStream.range(0, states.size())
                                    .mapToDouble(new StateNumbers(states)::of)
                                    .toArray();
                            return FiniteConvergence.of(states).runLength(values, ERROR);
                        },
                        "--error",
                        ERROR),
                Question.of("inspect", () -> chain.get().inspect()),
                sample(() -> chain.get().sample(DRAWS * size)));
    }

    /** The sampler without its step. */
    private static String familyOf(String sampler) {
        return sampler.replaceFirst("step=[^,)]*(, )?", "").replace("()", "");
    }

    private Question sample(Supplier<?> call) {
        return Question.of("sample", call, "--draws", DRAWS * size);
    }

    private static Question ask(String command, Supplier<?> call, String[] sampler, Object... flags) {
        return Question.of(
                command,
                call,
                Stream.concat(Stream.of(sampler), Stream.of(flags)).toArray());
    }
}
