package org.mixrate.lang;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Branches;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Update;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.program.StructuredStart;
import org.mixrate.lang.tape.BranchFinder;
import org.mixrate.lang.tape.ContinuityAnalysis;
import org.mixrate.numerics.Lanes;

/** The update of a .chain file. The tape's inputs are the state and then the scores of the draws. */
final class StanSweep implements Sweep {
    final StanProgram program;
    private final Recording recording;
    private @Nullable Update line;

    StanSweep(StanProgram program) {
        this.program = program;
        recording = program.recording(0);
    }

    @Override
    public List<String> coordinates() {
        return recording.coordinates();
    }

    @Override
    public List<Support> supports() {
        return recording.supports();
    }

    @Override
    public boolean isInteger(int coordinate) {
        return recording.integers().contains(coordinate);
    }

    @Override
    public void constrain(double[] x) {
        for (StructuredStart variable : recording.structured()) variable.constrain(x);
    }

    @Override
    public Optional<Sweep> paired() {
        if (isContinuous()) return Optional.empty();
        try {
            StanProgram both = program.paired();
            return both.recording(0).slots().size() > dimension() ? Optional.of(new StanSweep(both)) : Optional.empty();
        } catch (InputException tooLarge) {
            // The update has been read, so only the size of its tape is at fault. Common noise is a coupling too.
            return Optional.empty();
        }
    }

    @Override
    public int draws() {
        return recording.draws().size();
    }

    @Override
    public boolean isContinuous() {
        return !ContinuityAnalysis.canOccur(recording.tape(), dimension(), recording.slots());
    }

    @Override
    public Optional<Branches> branches() {
        BitSet smooth = new BitSet();
        for (Recording.Draw draw : recording.draws()) {
            if (!draw.law().isDiscrete() && draw.slot() > draw.start()) smooth.set(draw.start() + 1, draw.slot() + 1);
        }
        return BranchFinder.of(recording.tape(), recording.slots(), smooth::get, program.source()::line);
    }

    @Override
    public int lanes() {
        return program.outputs.plan(0).lanes(1);
    }

    @Override
    public long cost() {
        return program.outputs.plan(0).cost();
    }

    @Override
    public Evaluator evaluator(int lanes) {
        return new Evaluator() {
            private final Task plain = new Task(program.outputs, lanes, false).borrowingRows();
            private final Task along = new Task(program.outputs, lanes, true);
            private final SweepFaults faults = new SweepFaults(program);

            @Override
            public void step(int count, double[][] x, double[][] noise, double[][] next) {
                try {
                    plain.from(x).from(Arrays.copyOf(noise, draws())).into(next).run(count);
                } catch (InputException refusal) {
                    throw IntStream.range(0, count)
                            .mapToObj(lane -> faults.refusal(point(Lanes.column(x, lane), Lanes.column(noise, lane))))
                            .flatMap(Optional::stream)
                            .findFirst()
                            .map(InputException::new)
                            .orElse(refusal);
                }
            }

            @Override
            public void stepAlong(
                    int count,
                    double[][] x,
                    double[][] noise,
                    double[][] direction,
                    double[][] next,
                    double[][] moved) {
                // The scores do not move, and the twins of inputs that are not given stay zero.
                along.from(x)
                        .from(Arrays.copyOf(noise, draws()))
                        .from(direction)
                        .into(next)
                        .into(moved)
                        .run(count);
            }

            @Override
            public Optional<String> fault(double[] x, double[] noise) {
                return faults.at(point(x, noise));
            }

            private double[] point(double[] x, double[] noise) {
                double[] point = Arrays.copyOf(x, dimension() + draws());
                System.arraycopy(noise, 0, point, dimension(), draws());
                return point;
            }
        };
    }

    @Override
    public synchronized Optional<Update> onLine() {
        if (line == null && dimension() == 1 && !isInteger(0)) line = SweepOnLine.of(program);
        return Optional.ofNullable(line);
    }

    @Override
    public String toString() {
        return program.toString();
    }
}
