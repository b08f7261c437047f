package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.DoubleList;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * What the kernels of some finished chains do in equilibrium, from copies of each that start at reference draws.
 *
 * @param perDraw the least bulk effective size for each draw that is kept
 * @param divergences the share of those draws that diverge
 * @param divergent where they are, with each place once, however long a chain stuck there
 */
record KernelEfficiency(double perDraw, double divergences, List<double[]> divergent) {
    /** The copies run until each is worth so many draws, since shorter chains overstate their effective size. */
    private static final double WORTH = 50;

    /** Copies that diverge often stop at so many divergences, whose mean place is then known to about a tenth of their spread. */
    private static final int DIVERGENT = 100;

    private static final int FIRST_DRAWS = 500;

    /** The values that may be held at once, which take 160 MB. */
    private static final long MOST_VALUES = 20_000_000;

    /** A chain with a fixed step and metric. */
    private static final class Copy extends PausedChain {
        final List<double[]> states = new ArrayList<>();
        final List<double[]> divergent = new ArrayList<>();

        private final FinishedChain original;
        private final double step;
        private final long key;
        private long transitions;

        Copy(FinishedChain original, States starts, int lane, long key) {
            super(starts.x.length);
            this.original = original;
            this.key = key;
            step = original.step();
            place(starts, lane);
            tree.setMetric(Whitening.of(original.metric().orElseThrow()));
            begin();
        }

        private void begin() {
            tree.begin(step, original.settings().maxDepth(), Streams.key(key, transitions++));
        }

        @Override
        boolean afterTree() {
            if (transitions % original.thin() == 0) {
                states.add(tree.x().clone());
                if (tree.diverged()) divergent.add(tree.x().clone());
            }
            begin();
            return true;
        }
    }

    /** Empty if a metric is not known, or the budget or the memory ends first. */
    static Optional<KernelEfficiency> of(
            PooledModel model, List<FinishedChain> finished, ReferenceLaw reference, Budget budget) {
        if (finished.stream().anyMatch(chain -> chain.metric().isEmpty())) return Optional.empty();
        int count = (Budget.NARROWEST + finished.size() - 1) / finished.size() * finished.size();
        double[][] x = new double[model.dimension()][count];
        for (int i = 0; i < count; i++)
            Lanes.setColumn(x, i, Lanes.column(reference.draws, i % reference.draws[0].length));
        States starts = model.at(x);
        List<Copy> copies = new ArrayList<>();
        for (long key : budget.streams(0, count))
            copies.add(new Copy(finished.get(copies.size() % finished.size()), starts, copies.size(), key));
        OutputReader reader = new OutputReader(model, ExpectedEss.examined(model.model()));
        long spent = 0;
        for (int length = FIRST_DRAWS;
                (long) count * length * (x.length + reader.names.size()) <= MOST_VALUES;
                length *= 2) {
            for (List<Copy> behind = behind(copies, length); !behind.isEmpty(); behind = behind(copies, length)) {
                if (spent > budget.evaluations()) return Optional.empty();
                budget.progress().report("running each chain's kernel for " + length + " draws");
                spent += PausedChain.round(behind, model, budget);
            }
            List<double[]> points = new ArrayList<>();
            for (Copy copy : copies) points.addAll(copy.states.subList(0, length));
            double size = DoubleStream.of(ExpectedEss.bulkSizes(reader.at(points), count, budget.workers()))
                    .min()
                    .orElseThrow();
            double divergences = copies.stream()
                    .mapToDouble(copy -> (double) copy.divergent.size() / copy.states.size())
                    .average()
                    .orElseThrow();
            List<double[]> divergent = places(copies.stream().flatMap(copy -> copy.divergent.stream()));
            if (size >= WORTH * count || (divergences > Assessment.DIVERGING && divergent.size() >= DIVERGENT))
                return Optional.of(new KernelEfficiency(size / points.size(), divergences, divergent));
        }
        return Optional.empty();
    }

    /** Each once. */
    static List<double[]> places(Stream<double[]> points) {
        return points.map(DoubleList::boxed).distinct().map(DoubleList::unboxed).toList();
    }

    private static List<Copy> behind(List<Copy> copies, int length) {
        return copies.stream().filter(copy -> copy.states.size() < length).toList();
    }
}
