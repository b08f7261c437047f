package org.mixrate.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.Plan;
import org.mixrate.lang.tape.SufficientStatistics;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.lang.tape.TapePartition;
import org.mixrate.numerics.Lanes;

/** A program with its data. Its deeper recordings and its plans are made on first use. Threads share it. */
final class StanProgram {
    final ProgramText text;
    final DataFile data;
    private final Map<String, Double> replaced;
    private final IntFunction<Recording> recorder;
    private final List<Recording> recordings = new ArrayList<>();
    private final List<Tape> targets = new ArrayList<>();
    private @Nullable TapePartition partitionOfTarget;

    final Job density = new Question(true, false, TapePartition.WHOLE, 0);
    final Job gradient = new Question(true, true, TapePartition.WHOLE, 0);
    /** A density's outputs, or an update's next state. */
    final Job outputs = new Question(false, false, TapePartition.WHOLE, 0);

    StanProgram(ProgramText text, DataFile data) {
        this(text, data, Map.of());
    }

    /** With other values for some of its constants. */
    StanProgram(ProgramText text, DataFile data, Map<String, Double> replaced) {
        this(text, data, replaced, depth -> Recording.of(text, data, depth, replaced));
    }

    private StanProgram(
            ProgramText text, DataFile data, Map<String, Double> replaced, IntFunction<Recording> recorder) {
        this.replaced = replaced;
        this.recorder = recorder;
        this.text = text;
        this.data = data;
        recordings.add(recorder.apply(0));
    }

    /** The program whose outputs are this one's coordinates; see {@link Recording#inverse}. */
    StanProgram inverse(DataFile initial) {
        return new StanProgram(text, data, replaced, depth -> Recording.inverse(text, data, depth, initial));
    }

    /** See {@link Recording#paired}. */
    StanProgram paired() {
        return new StanProgram(text, data, replaced, depth -> Recording.paired(text, data, depth, replaced));
    }

    /** Its outputs at any number of points, as {@code [output][point]}. */
    double[][] outputsAt(double[][] inputs, int points) {
        int width = Math.min(points, outputs.plan(0).lanes(1));
        Task task = new Task(outputs, width, false);
        double[][] all = new double[recording(0).slots().size()][points];
        double[][] from = new double[recording(0).coordinates().size()][width];
        double[][] into = new double[all.length][width];
        for (int first = 0; first < points; first += width) {
            int lanes = Math.min(width, points - first);
            Lanes.copy(Arrays.copyOf(inputs, from.length), first, from, 0, lanes);
            task.from(from).into(into).run(lanes);
            Lanes.copy(into, 0, all, first, lanes);
        }
        return all;
    }

    Source source() {
        return text.source();
    }

    synchronized Recording recording(int depth) {
        while (recordings.size() <= depth) {
            Recording deeper = recorder.apply(recordings.size());
            if (deeper.draws().size() != recordings.get(0).draws().size()) {
                throw source().error(
                                deeper.draws().get(deeper.draws().size() - 1).place(),
                                "the number of draws depends on the state or on draws",
                                "An update makes a fixed number of draws. Loop to a fixed bound.");
            }
            recordings.add(deeper);
        }
        return recordings.get(depth);
    }

    /** The tape on which the target is evaluated. */
    private synchronized Tape target(int depth) {
        while (targets.size() <= depth) {
            Recording recording = recording(targets.size());
            targets.add(SufficientStatistics.shorten(recording.graph(), recording.tape()));
        }
        return targets.get(depth);
    }

    private synchronized TapePartition partitionOfTarget() {
        if (partitionOfTarget == null) partitionOfTarget = TapePartition.of(target(0));
        return partitionOfTarget;
    }

    /** Why a job fails at one point, as a clause. */
    Optional<String> fault(Job job, double[] point) {
        return new TapeEvaluator(job, 1, false)
                .failure(point)
                .map(failure ->
                        failure.cause() + " (" + source().place(failure.place()) + ")" + missing(failure.cause()));
    }

    String missing(String cause) {
        if (!cause.contains("NaN")) return "";
        return data.withNaN()
                .map(variable -> ", and " + variable + " in " + data.name() + " holds a NaN")
                .orElse("");
    }

    @Override
    public String toString() {
        return source().file()
                + (data.name().isEmpty() ? "" : " with " + data.name())
                + (recording(0).drawsData() ? " and the fixed draws of its transformed data" : "");
    }

    private final class Question implements Job {
        private final boolean ofTarget;
        private final boolean differentiated;
        private final TapePartition partition;
        private final int part;
        private final List<Plan> plans = new ArrayList<>();
        private @Nullable List<Job> parts;

        Question(boolean ofTarget, boolean differentiated, TapePartition partition, int part) {
            this.ofTarget = ofTarget;
            this.differentiated = differentiated;
            this.partition = partition;
            this.part = part;
        }

        @Override
        public synchronized List<Job> parts() {
            if (parts == null) {
                TapePartition finer = ofTarget && partition.parts() == 1 ? partitionOfTarget() : TapePartition.WHOLE;
                parts = finer.parts() == 1
                        ? List.of(this)
                        : IntStream.range(0, finer.parts())
                                .<Job>mapToObj(index -> new Question(true, differentiated, finer, index))
                                .toList();
            }
            return parts;
        }

        @Override
        public synchronized Plan plan(int depth) {
            try {
                while (plans.size() <= depth) plans.add(newPlan(plans.size()));
            } catch (OutOfMemoryError e) {
                throw InputException.outOfMemory(source().file());
            }
            return plans.get(depth);
        }

        private Plan newPlan(int depth) {
            Recording recording = recording(depth);
            if (ofTarget) return Plan.ofTarget(recording.graph(), target(depth), partition, part, differentiated);
            int checked = text.blocks().containsKey("update") ? recording.tape().size() : recording.outputCalls();
            return Plan.ofSlots(recording.graph(), recording.tape(), recording.slots(), checked);
        }

        @Override
        public InputException refusal(int place, String cause) {
            return source().error(
                            place,
                            cause,
                            "It happens at some values of the parameters. Guard it with an if, or bound them.");
        }
    }
}
