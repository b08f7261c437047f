package org.mixrate.cli.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Bias;
import org.mixrate.result.RunCheck.Failures;
import org.mixrate.result.RunCheck.Figures;
import org.mixrate.result.RunCheck.Soundness;
import org.mixrate.result.RunCheck.Trial;
import org.mixrate.result.Sample;

/** Describes a {@link RunCheck}. */
final class CheckDescription extends Description<RunCheck> {

    final Model model;
    private final Start start;

    CheckDescription(Model model, Start start, RunCheck check) {
        super("Will Stan's run converge?", subject(model), check);
        this.model = model;
        this.start = start;
    }

    static Subject subject(Model model) {
        return Subject.plain(
                model.toString(), new Fields().add("target", model.toString()).add("dimension", model.dimension()));
    }

    RunCheck check() {
        return result;
    }

    Report report() {
        return report(() -> CheckPictures.of(result, table()));
    }

    /** The user's setting, and then those that were tried for the advice. */
    @Override
    public Table<Trial> table() {
        return columns(
                Stream.concat(result.asked().stream(), result.trials().stream()).toList());
    }

    private static Table<Trial> columns(List<Trial> trials) {
        return new Table<>(trials)
                .counts("warmup", trial -> trial.settings().warmup())
                .counts("draws", trial -> trial.settings().draws())
                .column("metric", trial -> Value.name(trial.settings().metric()))
                .column(
                        "adaptDelta",
                        "adapt_delta",
                        trial -> Value.exact(trial.settings().adaptDelta()))
                .counts("maxDepth", trial -> trial.settings().maxDepth())
                .column("verdict", trial -> Value.name(trial.verdict()))
                .column("ess", trial -> Value.rough(trial.ess()))
                .column("gradients", trial -> Value.rough(trial.gradients()))
                .counts("runs", Trial::runs)
                .column("confirmed", trial -> new Value.Truth(trial.confirmed()));
    }

    @Override
    protected Fields fields() {
        NutsSettings settings = result.settings();
        Fields fields = new Fields()
                .add("warmup", settings.warmup())
                .add("draws", settings.draws())
                .add("chains", settings.chains())
                .add("mass", Value.name(settings.metric()))
                .add("adaptDelta", Value.exact(settings.adaptDelta()))
                .add("maxDepth", settings.maxDepth())
                .add("verdict", Value.name(result.verdict()))
                .add("reason", result.cause())
                .addAll(found(result.failures(), result.bias(), result.figures(), result.asked(), result.trouble()))
                .add(
                        "advice",
                        result.advice().<Value>map(CheckDescription::advice).orElse(Value.MISSING));
        result.remedy().ifPresent(remedy -> fields.add("remedy", remedy));
        return fields.pad("remedy", "remedyCode").add("tried", columns(result.trials()));
    }

    /** The keys that a finished run has too. */
    static Fields found(
            Optional<Failures> failures,
            Optional<Bias> bias,
            Optional<Figures> figures,
            Optional<Trial> asked,
            Optional<RunCheck.Trouble> trouble) {
        Fields kinds = new Fields();
        failures.ifPresent(some ->
                some.kinds().forEach((kind, count) -> kinds.add(Value.name(kind).text(), count)));
        return new Fields()
                .add("runs", failures.map(Failures::runs).orElse(0))
                .add("failing", figure(failures, Failures::share))
                .add("failingUpper", figure(failures, Failures::upper))
                .add("failures", kinds)
                .add("bias", figure(bias, Bias::upper))
                .add("biasLower", figure(bias, Bias::lower))
                .add("biasOf", Value.words(bias.map(Bias::parameter)))
                .add("biasKind", Value.words(bias.map(one -> one.bounded() ? "bound" : "measurement")))
                .add("step", figure(figures, Figures::step))
                .add("leapfrogs", figure(figures, Figures::leapfrogs))
                .add("warmupGradients", figure(figures, Figures::warmupGradients))
                .add("gradients", figure(asked, Trial::gradients))
                .add("divergences", figure(figures, Figures::divergences))
                .add("atMaxDepth", figure(figures, Figures::truncated))
                .add("ess", figure(figures, Figures::ess))
                .add("slowest", Value.words(figures.map(Figures::slowest)))
                .add(
                        "trouble",
                        trouble.<Value>map(place -> new Fields()
                                        .add("parameter", place.parameter())
                                        .add("shift", Value.exact(place.shift())))
                                .orElse(Value.MISSING));
    }

    private static <T> Value figure(Optional<T> holder, ToDoubleFunction<T> figure) {
        return holder.isPresent() ? Value.exact(figure.applyAsDouble(holder.get())) : Value.MISSING;
    }

    private static Fields advice(Trial advice) {
        StanArguments arguments = new StanArguments(advice.settings());
        return columns(List.of())
                .fieldsOf(Optional.of(advice))
                .add("cmdstanpy", arguments.cmdStanPy())
                .add("cmdstanr", arguments.cmdStanR())
                .add("brms", arguments.brms());
    }

    @Override
    protected void tell(Story story) {
        story.say(verdict());
        if (result.advice().isPresent()) advise(story, result.advice().get());
        else if (result.remedy().isPresent()) {
            if (!result.trials().isEmpty()) story.say("No setting that was tried mends that.");
            story.say(result.remedy().get().toString());
        }
        result.failures().ifPresent(failures -> story.add(failures(failures)));
        result.bias().ifPresent(bias -> story.add(bias(bias)));
        result.figures().ifPresent(figures -> story.add(efficiency(figures)));
        NutsSettings settings = result.settings();
        story.close("The run: " + settings.chains() + (settings.chains() == 1 ? " chain" : " chains") + " of NUTS with "
                + words(settings) + ", from "
                + (start.equals(Start.DEFAULT) ? "Stan's random starts" : "the given start") + ". Model: "
                + subject.text() + ".");
    }

    String verdict() {
        return switch (result.verdict()) {
            case SOUND -> "Stan's run on this model is sound: " + result.reason() + ".";
            case UNSOUND -> "Stan's run on this model is unsound, because " + result.reason() + ".";
            case UNDECIDED ->
                "Whether Stan's run on this model is sound is undecided, because " + result.reason() + ".";
        };
    }

    private static String words(NutsSettings settings) {
        return Numbers.count(settings.warmup()) + " warm-up iterations and " + Numbers.count(settings.drawsPerChain())
                + " draws each, the " + settings.metric()
                + " metric and adapt_delta " + Numbers.text(settings.adaptDelta())
                + (settings.maxDepth() == NutsSettings.DEFAULT.maxDepth()
                        ? ""
                        : ", to the depth " + settings.maxDepth());
    }

    private void advise(Story story, Trial advice) {
        if (advice.settings().equals(result.settings())) {
            story.say("No cheaper run was found that is sound.");
            return;
        }
        double ratio = advice.gradients() / result.asked().orElseThrow().gradients();
        story.say("The cheapest sound run that was found has " + words(advice.settings()) + ".")
                .say("It is worth about " + Numbers.text(advice.ess(), 2) + " independent draws, and takes "
                        + (ratio < 1 ? Numbers.text(100 * ratio, 2) + "% of" : Numbers.text(ratio, 2) + " times")
                        + " the gradients of "
                        + (result.verdict() == Soundness.SOUND ? "yours" : "the run that was asked about") + ".")
                .say(
                        advice.confirmed()
                                ? "That was confirmed on " + advice.runs() + " fresh chains."
                                : "That is scaled from " + advice.runs()
                                        + " chains with fewer draws, and was not confirmed by running it.");
        if (!start.equals(Start.DEFAULT)) story.say("Add your initial values to the call.");
        StanArguments arguments = new StanArguments(advice.settings());
        story.summarise(new Table<>(List.of(
                        Map.entry("CmdStanPy", arguments.cmdStanPy()),
                        Map.entry("cmdstanr", arguments.cmdStanR()),
                        Map.entry("brms", arguments.brms())))
                .column("in", row -> new Value.Words(row.getKey()))
                .column("call", row -> new Value.Words(row.getValue())));
    }

    private String failures(Failures failures) {
        String counted = failures.count() == 0
                ? "None of " + failures.runs() + " chains failed."
                : failures.count() + " of " + failures.runs() + " chains failed, so about "
                        + percent(1
                                - Math.pow(
                                        1 - failures.share(), result.settings().chains()))
                        + " of such runs hold a chain that fails.";
        return failures.count() == failures.runs()
                ? "Every one of " + failures.runs() + " chains failed."
                : counted + " With 95% confidence, at most " + percent(failures.upper()) + " of chains do.";
    }

    private static String percent(double share) {
        return Numbers.text(100 * share, 2) + "%";
    }

    private static String bias(Bias bias) {
        return "With 95% confidence, the start leaves no parameter's mean off by more than "
                + Digits.error(bias.upper()) + " of its standard deviation"
                + (bias.lower() > 0
                        ? ", and " + bias.parameter() + " is off by at least " + Numbers.text(bias.lower(), 2)
                        : "")
                + ". "
                + (bias.bounded()
                        ? "That is a bound, as every chain met one that started in the posterior."
                        : "That is a measurement, and no bound, as not every chain met one that started at an independent draw.")
                + " It leaves out any failure too rare to have been seen.";
    }

    private String efficiency(Figures figures) {
        return "The slowest parameter is " + figures.slowest() + ", for which a run is worth about "
                + Numbers.text(figures.ess(), 2)
                + " independent draws. A typical chain adapts its step to " + Numbers.text(figures.step(), 2)
                + ", and takes "
                + Numbers.text(figures.leapfrogs(), 2) + " gradients for a draw and "
                + Numbers.count((long) figures.warmupGradients()) + " for its warm-up."
                + paths(figures, result.trouble());
    }

    /** Sentences on the depth limit and the divergences, each after a space. */
    static String paths(Figures figures, Optional<RunCheck.Trouble> trouble) {
        String text = "";
        if (figures.truncated() > 0)
            text += " " + percent(figures.truncated()) + " of the draws reach the depth limit.";
        if (figures.divergences() == 0) return text + " No draw diverges.";
        return text + " " + percent(figures.divergences()) + " of the draws diverge"
                + trouble.filter(place -> place.isTelling() && figures.divergences() > Sample.MOST_DIVERGENT)
                        .map(place -> ", and the trouble is mostly where "
                                + place.labels().get(0) + " is " + (place.shift() < 0 ? "small" : "large"))
                        .orElse("")
                + ".";
    }
}
