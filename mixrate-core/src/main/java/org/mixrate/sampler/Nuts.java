package org.mixrate.sampler;

import java.util.List;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Stan's No-U-Turn sampler with a fixed step. A path has at most 2^maxDepth − 1 leapfrogs. */
public record Nuts(double step, int maxDepth) implements Sampler {
    /** Stan's default. */
    public static final int USUAL_DEPTH = 10;

    @Override
    public Kernel kernel(Model.Evaluator model, int dimension, int capacity) {
        List<NutsTree> trees =
                Stream.generate(() -> new NutsTree(dimension)).limit(capacity).toList();
        States scratch = new States(dimension, capacity);
        return (lanes, from, streams, to, report) -> {
            for (int i = 0; i < lanes; i++) {
                NutsTree tree = trees.get(i);
                tree.place(Lanes.column(from.x, i), from.logDensity[i], Lanes.column(from.gradient, i));
                tree.begin(step, maxDepth, Streams.key(streams.states[i], 0));
                streams.states[i] = Streams.key(streams.states[i], 1);
            }
            GradientClient.serve(trees.subList(0, lanes), model, scratch, Long.MAX_VALUE);
            for (int i = 0; i < lanes; i++) finish(trees.get(i), i, to, report);
        };
    }

    private void finish(NutsTree tree, int lane, States to, StepReport report) {
        Lanes.setColumn(to.x, lane, tree.x());
        Lanes.setColumn(to.gradient, lane, tree.gradient());
        to.logDensity[lane] = tree.logDensity();
        report.evaluations[lane] = tree.leapfrogs();
        report.logAcceptance[lane] = Math.log(tree.acceptance());
        report.stepSize[lane] = step;
        report.diverged[lane] = tree.diverged();
        report.energy[lane] = tree.energy();
        report.treeDepth[lane] = tree.depth();
        report.maxDepth[lane] = maxDepth;
    }

    /** About those of a half turn where the mass suits the target. */
    @Override
    public int gradients() {
        return (int) Math.min((1 << maxDepth) - 1, Math.ceil(Math.PI / step));
    }

    @Override
    public boolean reversible() {
        return true;
    }

    @Override
    public boolean local() {
        return true;
    }

    @Override
    public boolean followsGradient() {
        return true;
    }

    @Override
    public Sampler onCircle() {
        throw notOnCircle();
    }

    static InputException notOnCircle() {
        return new InputException("nuts does not run on the circle: it can only be simulated, and a simulation"
                + " measures along a straight line, not along an arc; choose hmc, which quadrature answers");
    }

    @Override
    public String toString() {
        return "nuts(step=" + Numbers.text(step) + ", maxdepth=" + maxDepth + ")";
    }
}
