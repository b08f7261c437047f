package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Pool;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.Proposal;

/** A written update. The draws of a pair are coupled each by its own law, or else shared. */
public final class SweptKernel implements SpaceKernel {
    /** So many chains take so many steps to see whether an int can be 0. */
    private static final int SPIN_TRIALS = 64;

    /** A failure at a state this large is taken for an overflow, and no fault of the program, by judgement. */
    private static final double HUGE = 1e100;

    private final Sweep sweep;
    private final BitSet spins;
    private final List<Support> supports;
    private final int lanes;
    private final Pool<Sweep.Evaluator> pool;
    private Optional<Pool<PairedSweep>> pairing = Optional.empty();
    private boolean isPairingKnown;

    public SweptKernel(Sweep sweep) {
        this.sweep = sweep;
        supports = sweep.supports();
        lanes = SpaceKernel.widthFor(sweep.dimension(), sweep.lanes());
        pool = new Pool<>(() -> sweep.evaluator(lanes));
        spins = new BitSet();
        findSpins();
    }

    /** The same update, whose pairs share their draws. */
    private SweptKernel(SweptKernel byOwnLaw) {
        sweep = byOwnLaw.sweep;
        supports = byOwnLaw.supports;
        lanes = byOwnLaw.lanes;
        pool = byOwnLaw.pool;
        spins = byOwnLaw.spins;
        isPairingKnown = true;
    }

    /** An int from −1 to 1 is taken for a spin if the update never makes it 0. A flip would never leave a start there. */
    private void findSpins() {
        IntStream.range(0, dimension())
                .filter(k -> sweep.isInteger(k) && supports.get(k).equals(new Support(-1, 1)))
                .forEach(spins::set);
        if (spins.isEmpty()) return;
        int chains = Math.min(lanes, SPIN_TRIALS);
        try (Batch batch = batch(0, chains, Workers.ONE)) {
            Arrays.setAll(batch.streams.states, lane -> Streams.key(0, lane));
            batch.place(chains, Starts.draw(this, Start.DEFAULT, batch.streams.states));
            for (int step = 0; step < SPIN_TRIALS; step++) {
                batch.step(chains);
                double[][] x = batch.positions(chains);
                if (spins.stream().anyMatch(k -> Arrays.stream(x[k]).anyMatch(value -> value == 0))) spins.clear();
            }
        }
    }

    /** The update for two chains is recorded when a pair first needs it. Empty for common noise. */
    private synchronized Optional<Pool<PairedSweep>> pairing() {
        if (!isPairingKnown) pairing = sweep.paired().map(both -> new Pool<>(() -> new PairedSweep(both, lanes / 2)));
        isPairingKnown = true;
        return pairing;
    }

    @Override
    public Optional<SpaceKernel> otherCoupling() {
        return pairing().map(ownLaw -> new SweptKernel(this));
    }

    @Override
    public KernelTraits traits() {
        return KernelTraits.WRITTEN;
    }

    @Override
    public Optional<Sweep> sweep() {
        return Optional.of(sweep);
    }

    @Override
    public List<String> coordinates() {
        return sweep.coordinates();
    }

    @Override
    public List<String> outputs() {
        return coordinates();
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public long cost() {
        return sweep.cost() + COST_OF_A_COORDINATE * sweep.draws();
    }

    @Override
    public boolean[] admits(double[][] x) {
        boolean[] inside = new boolean[x[0].length];
        for (int i = 0; i < inside.length; i++) inside[i] = outside(Lanes.column(x, i)) < 0;
        return inside;
    }

    @Override
    public String refusal(double[] x) {
        int k = Math.max(0, outside(x));
        String value = coordinates().get(k) + " = " + Numbers.text(x[k]);
        return value + (isFraction(k, x[k]) ? " is not a whole number" : " is outside its bounds " + supports.get(k));
    }

    private boolean isFraction(int coordinate, double x) {
        return x != Math.rint(x) && sweep.isInteger(coordinate);
    }

    private int outside(double[] x) {
        for (int k = 0; k < x.length; k++) {
            if (!supports.get(k).containsOrEndsAt(x[k]) || isFraction(k, x[k])) return k;
        }
        return -1;
    }

    /** By Stan's transforms. Between two bounds, Stan's range of u gives every whole value the same chance. */
    @Override
    public double confine(int coordinate, double u) {
        double lower = supports.get(coordinate).lower();
        double upper = supports.get(coordinate).upper();
        if (!sweep.isInteger(coordinate)) return confine(lower, upper, u);
        if (spins.get(coordinate)) return reflect(coordinate, u);
        if (Double.isInfinite(upper - lower)) return Math.rint(confine(lower, upper, u));
        return reflect(coordinate, lower + Math.floor((upper - lower + 1) * (u + 2) / 4));
    }

    private static double confine(double lower, double upper, double u) {
        if (Double.isInfinite(lower)) return Double.isInfinite(upper) ? u : upper - Math.exp(u);
        return Double.isInfinite(upper) ? lower + Math.exp(u) : lower + (upper - lower) / (1 + Math.exp(-u));
    }

    /** The farther a value is beyond a bound, the closer to it it is put. An int takes its nearest value. */
    @Override
    public double reflect(int coordinate, double x) {
        Support support = supports.get(coordinate);
        if (spins.get(coordinate)) return x < 0 ? -1 : 1;
        if (sweep.isInteger(coordinate)) return Math.max(support.lower(), Math.min(support.upper(), Math.rint(x)));
        if (support.contains(x)) return x;
        double bound = x <= support.lower() ? support.lower() : support.upper();
        double inside = confine(coordinate, 0);
        return bound + (inside - bound) / (2 + Math.abs(x - bound) / Math.abs(inside - bound));
    }

    @Override
    public Batch batch(int first, int capacity, Workers workers) {
        return new Chains(capacity);
    }

    private final class Chains extends Batch {
        private final Sweep.Evaluator evaluator = pool.take();
        private final double[][] noise;
        private final double[] zeros;
        private final double[] check;

        /** The sweep itself fails a lane whose int leaves its two bounds, and then no coordinate is a number. */
        private final int[] unchecked = IntStream.range(0, dimension())
                .filter(k -> k == 0
                        || !sweep.isInteger(k)
                        || Double.isInfinite(
                                supports.get(k).upper() - supports.get(k).lower()))
                .toArray();

        private final double[][] watched = new double[unchecked.length][];
        private double[][] now;
        private double[][] next;
        private Optional<String> fault = Optional.empty();
        private @Nullable PairedSweep paired;

        Chains(int capacity) {
            super(capacity);
            noise = new double[sweep.draws()][capacity];
            zeros = new double[capacity];
            check = new double[capacity];
            now = new double[dimension()][capacity];
            next = new double[dimension()][capacity];
        }

        @Override
        public void place(int count, double[][] x) {
            Lanes.copy(x, 0, now, 0, count);
        }

        @Override
        public double[][] positions(int count) {
            return now;
        }

        @Override
        public void outputs(int count, double[][] outputs) {
            Lanes.copy(now, 0, outputs, 0, count);
        }

        @Override
        public double[] logDensity() {
            return zeros;
        }

        @Override
        public double[][] gradient() {
            return new double[0][];
        }

        @Override
        public double logRatio(int lane) {
            return 0;
        }

        @Override
        public int step(int count) {
            streams.normals(count, noise);
            advance(count);
            return count;
        }

        @Override
        public void stepPairs(int pairs) {
            stepPairs(pairs, scores -> {});
        }

        @Override
        public void stepPairs(int pairs, double share, double[] weights) {
            stepPairs(pairs, scores -> DefensiveMixture.widen(pairs, share, streams, scores, weights));
        }

        private void stepPairs(int pairs, Consumer<double[][]> widen) {
            if (paired == null) paired = pairing().map(Pool::take).orElse(null);
            PairedSweep both = paired;
            double[][] scores = both == null ? noise : both.noise;
            streams.normals(pairs, scores);
            // The scores after the update's own only decide whether two draws meet.
            widen.accept(Arrays.copyOf(scores, noise.length));
            if (both == null) {
                Proposal.share(pairs, noise);
                advance(2 * pairs);
            } else {
                both.step(pairs, now, next);
                finish(
                        2 * pairs,
                        (lane, from) -> evaluator
                                .fault(from, Lanes.column(scores, lane % pairs))
                                // Only the follower can fail at other scores than those of the update alone.
                                .or(() -> lane < pairs ? Optional.empty() : both.fault(lane - pairs)));
            }
        }

        private void advance(int count) {
            evaluator.step(count, now, noise, next);
            finish(count, (lane, from) -> evaluator.fault(from, Lanes.column(noise, lane)));
        }

        /** Takes the new states. {@code cause} tells why the step of a lane from a state has failed. */
        private void finish(int count, BiFunction<Integer, double[], Optional<String>> cause) {
            evaluations += count;
            double[][] before = now;
            now = next;
            next = before;
            LaneFlags.setNaN(count, before[0], check);
            Arrays.setAll(watched, j -> now[unchecked[j]]);
            LaneFlags.addNotFinite(count, watched, check);
            for (int i = LaneFlags.next(0, count, check); i < count; i = LaneFlags.next(i + 1, count, check)) {
                double[] from = Lanes.column(before, i);
                if (fault.isEmpty() && Matrices.norm(from) < HUGE) fault = cause.apply(i, from);
                now[0][i] = Double.NaN;
            }
        }

        @Override
        public Optional<String> fault() {
            return fault;
        }

        @Override
        List<double[]> registers() {
            return Arrays.asList(now);
        }

        @Override
        public void close() {
            pool.release(evaluator);
            if (paired != null) pairing().orElseThrow().release(paired);
        }
    }
}
