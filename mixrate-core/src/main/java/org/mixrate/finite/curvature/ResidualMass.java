package org.mixrate.finite.curvature;

import org.apache.commons.numbers.core.Sum;
import org.mixrate.chain.finite.Transitions;
import org.mixrate.finite.simplex.TransportProblem;

/**
 * The positive and negative parts of m_x − m_y, which are the sources and sinks of the transport problem between the
 * one-step laws from x and y. The part with fewer states is taken as the sources, since W1 is symmetric.
 */
public final class ResidualMass {
    private final int[] states;
    private final double[] masses;
    private final double[] massErrors;
    private int sources;
    private int sinks;

    public ResidualMass(Transitions transitions, int x, int y) {
        int most = transitions.moves().length(x) + transitions.moves().length(y) + 2;
        int[] support = new int[most];
        double[] net = new double[most];
        double[] gross = new double[most];
        int size = subtract(new Row(transitions, x), new Row(transitions, y), support, net, gross);
        double[] massError = new double[size];
        for (int i = 0; i < size; i++) massError[i] = 2 * Math.ulp(gross[i]);
        balance(net, gross, massError);
        int positive = 0;
        int negative = 0;
        for (int i = 0; i < size; i++) {
            if (net[i] > 0) positive++;
            if (net[i] < 0) negative++;
        }
        boolean trivial = positive == 0 || negative == 0;
        states = new int[positive + negative];
        masses = new double[states.length];
        massErrors = new double[states.length];
        for (int i = 0; i < size && !trivial; i++) {
            if (net[i] == 0) continue;
            int place = (net[i] > 0) == (positive <= negative) ? sources++ : Math.min(positive, negative) + sinks++;
            states[place] = support[i];
            masses[place] = Math.abs(net[i]);
            massErrors[place] = massError[i];
        }
    }

    private static int subtract(Row from, Row to, int[] support, double[] net, double[] gross) {
        int size = 0;
        for (int state = Math.min(from.state(), to.state());
                state != Row.END;
                state = Math.min(from.state(), to.state())) {
            double given = from.take(state);
            double taken = to.take(state);
            support[size] = state;
            net[size] = given - taken;
            gross[size++] = given + taken;
        }
        return size;
    }

    /** Rows miss 1 by rounding. The difference goes to the largest mass in play, unless that is too small to explain it. */
    private static void balance(double[] net, double[] gross, double[] massError) {
        Sum sum = Sum.create();
        double residualError = 0;
        int largest = 0;
        int largestInPlay = 0;
        for (int i = 0; i < massError.length; i++) {
            if (gross[i] > gross[largest]) largest = i;
            if (net[i] == 0) continue;
            sum.add(net[i]);
            residualError += massError[i];
            if (net[largestInPlay] == 0 || gross[i] > gross[largestInPlay]) largestInPlay = i;
        }
        double total = sum.getAsDouble();
        int taker = Math.abs(total) <= residualError ? largestInPlay : largest;
        net[taker] -= total;
        massError[taker] += Math.abs(total);
    }

    /** Whether the two laws are the same. */
    public boolean isEmpty() {
        return sources == 0;
    }

    public int sources() {
        return sources;
    }

    public int sinks() {
        return sinks;
    }

    public int source(int index) {
        return states[index];
    }

    public int sink(int index) {
        return states[sources + index];
    }

    /** Asks the next search to reach the sinks. */
    public void askForSinks(ShortestPaths paths) {
        for (int sink = 0; sink < sinks; sink++) paths.want(sink(sink));
    }

    /** One row of costs, after a search from a source. */
    public double[] distancesToSinks(ShortestPaths paths) {
        double[] costs = new double[sinks];
        for (int sink = 0; sink < sinks; sink++) costs[sink] = paths.distance(sink(sink));
        return costs;
    }

    public TransportProblem at(double[][] costs) {
        return new TransportProblem(sources, sinks, masses, massErrors, costs);
    }

    /** Walks through the support of one law in ascending order. */
    private static final class Row {
        static final int END = Integer.MAX_VALUE;

        private final Transitions transitions;
        private final int from;
        private int entry;
        private boolean stayed;

        Row(Transitions transitions, int from) {
            this.transitions = transitions;
            this.from = from;
            entry = transitions.moves().start(from);
        }

        int state() {
            int move =
                    entry < transitions.moves().end(from) ? transitions.moves().column(entry) : END;
            return stayed ? move : Math.min(from, move);
        }

        /** The mass at a state that is not past the next one. */
        double take(int state) {
            if (state != state()) return 0;
            stayed |= state == from;
            return state == from ? transitions.stay(from) : transitions.probability(from, entry++);
        }
    }
}
