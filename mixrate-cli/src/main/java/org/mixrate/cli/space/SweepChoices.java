package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.Sweeps;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.line.LineFlags;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.result.SweepTuning;

/** Answers {@code compare} and {@code tune} for .chain files. */
record SweepChoices(Arguments arguments, Progress progress) {

    Report answer(Question question) {
        LineFlags.refuseBeside(SpaceFlags.MODEL, arguments);
        Sweeps sweeps = RunFlags.apply(Sweeps.standard(), arguments, progress);
        OptionalLong budget = NumberFlags.within(Limit.BUDGET, arguments, SpaceFlags.BUDGET);
        if (budget.isPresent()) sweeps = sweeps.withBudget(budget.getAsLong());
        List<String> files = arguments.all(SpaceFlags.MODEL, word -> word);
        List<String> data = arguments.all(SpaceFlags.DATA, word -> word);
        return question == Question.TUNE ? tune(sweeps, files.get(0), data) : compare(sweeps, files, data);
    }

    private Report compare(Sweeps sweeps, List<String> files, List<String> data) {
        if (files.size() < 2 && data.size() < 2) {
            throw new InputException("a written update is the whole chain, with no sampler; to compare it with another,"
                    + " give " + SpaceFlags.MODEL.name() + " once for each .chain file");
        }
        SpaceReader.refuseSampler(arguments);
        if (files.size() > 1 && data.size() > 1 && files.size() != data.size()) {
            throw new InputException(SpaceFlags.DATA.name() + " is given " + data.size() + " times for " + files.size()
                    + " files; give it once for all, or once for each");
        }
        int count = Math.max(files.size(), data.size());
        SpaceFlags.MODEL.blaming(() -> Limit.SAMPLERS.require(count));
        List<Sweep> read = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ModelSource source = ModelSource.of(arguments, files.get(i % files.size()), data, i);
            source.requireCountedWork();
            read.add(source.sweep());
            String name = data.size() > 1 ? read.get(i).toString() : source.program();
            if (data.size() > 1 && FileName.isJson(data.get(i))) name += " " + (i + 1);
            if (names.contains(name))
                throw new InputException(SpaceFlags.MODEL.name() + ": " + name + " is given twice; leave one out");
            names.add(name);
        }
        SweepComparisonDescription description =
                new SweepComparisonDescription(names, SpaceFlags.MODEL.blaming(() -> sweeps.compare(read)));
        return description.report(() -> Gallery.of(SweepComparisonDescription.WORK, budget -> description.draw()));
    }

    private Report tune(Sweeps sweeps, String file, List<String> data) {
        if (!arguments.has(SpaceFlags.CONSTANT)) {
            throw new InputException("a written update is the whole chain, with no sampler; name the constant of it"
                    + " that is to be tuned, as in " + SpaceFlags.CONSTANT.example());
        }
        SpaceReader.refuseSampler(arguments);
        String name = arguments.required(SpaceFlags.CONSTANT, String::strip);
        SweepFamily family = ModelSource.of(arguments, file, data, 0).family(name);
        Sweep written = family.at(family.given());
        Objective objective = SamplerFlags.objective(
                arguments,
                () -> SpaceFlags.start(
                        arguments, initial -> Stan.start(written, initial), json -> Stan.start(written, json)),
                () -> SpaceFlags.precision(
                        arguments, GoalFlags.OF, written.coordinates(), () -> GeneratedQuantities.none()));
        Optional<List<Double>> range = arguments.optional(SpaceFlags.BETWEEN, SweepChoices::range);
        SweepTuning tuning = range.isPresent()
                ? sweeps.tune(family, objective, range.get().get(0), range.get().get(1))
                : sweeps.tune(family, objective);
        SweepTuningDescription description = new SweepTuningDescription(written.toString(), name, tuning);
        return description.report(() -> Gallery.of(SweepTuningDescription.WORK, budget -> description.draw()));
    }

    private static List<Double> range(String text) {
        List<Double> ends = NumberFlags.list(text);
        if (ends.size() == 2) return ends;
        throw new InputException(
                "give two numbers, as in " + SpaceFlags.BETWEEN.sample() + "; got " + Shell.quote(text));
    }
}
