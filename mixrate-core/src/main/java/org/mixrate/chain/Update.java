package org.mixrate.chain;

import java.util.List;
import java.util.Optional;

/**
 * A chain written as draws: the next state is a function T of x and a fixed list of random draws. Immutable;
 * {@code toString} says how it was read.
 */
public interface Update {
    /** An update on the whole line, with its result taken as an angle. It is asked at angles from −π to π only. */
    static Update onCircle(Update update) {
        return new CircleUpdate(update);
    }

    /** How a draw enters T. */
    enum Draw {
        /** As the quantile at Φ(ξ) of a standard normal score ξ, so that T is smooth in x. */
        CONTINUOUS,
        /** As a whole number, with a probability that may depend on x and on earlier draws. */
        DISCRETE
    }

    /** Where the state lives. Here the ends belong to it. On the circle T is any number, and stands for its angle. */
    Support support();

    /** The draws, each after those that it depends on. */
    List<Draw> draws();

    /** What a message calls a draw, such as "lognormal_rng". */
    default String drawName(int draw) {
        return "draw " + (draw + 1);
    }

    /** How many switching functions depend on a continuous draw. T and its weight are smooth between their zeros. */
    int switches();

    /** Where T may have a feature or a break in x whatever the continuous draws are; empty for a black box. */
    Optional<Landmarks> landmarks();

    /**
     * The ascending scores of a continuous draw at which T may have a feature or a break, from x and with the other
     * continuous draws at the given scores; none for a black box.
     */
    default List<Double> drawLandmarks(int draw, double x, double[] scores) {
        return List.of();
    }

    /**
     * The subexpressions of T in which several draws meet, other than in a plain sum; none for a black box. Each list
     * serves one thread.
     */
    default List<Interaction> interactions() {
        return List.of();
    }

    /** A subexpression of T, and the ascending draws that it contains. */
    record Interaction(List<Integer> draws, OfScores function) {}

    /** A function of x and a score for every draw, with the arguments of {@link Evaluator#simulate}. */
    interface OfScores {
        void evaluate(int lanes, double[] x, double[][] scores, double[] values);
    }

    /** A new evaluator, which owns its scratch space and serves one thread. */
    Evaluator evaluator();

    /**
     * Runs an update on up to {@link Moves#LANES} lanes. {@code draws[d][lane]} is the d-th draw.
     *
     * <p>A lane fails, and gives NaN, if a draw gets an impossible parameter or the new state is NaN or outside the
     * support. A lane whose discrete draws have probability zero does not fail; its log weight is −∞.
     */
    interface Evaluator {
        /**
         * With scores for the continuous draws and values for the discrete ones, fills every array of {@code out}.
         * Derivatives by noise are in the score of the continuous draw {@code inner}; they are 0 if that is −1.
         */
        void differentiate(int lanes, double[] x, double[][] draws, int inner, Outcomes out);

        /**
         * With the earlier draws given as for {@link #differentiate}, bounds between which a discrete draw falls with
         * all but 1e-15 of its probability.
         */
        void range(int lanes, double[] x, double[][] draws, int draw, double[] lowest, double[] highest);

        /** With a score for every draw, the discrete ones too, fills {@code next} with the new state. */
        void simulate(int lanes, double[] x, double[][] scores, double[] next);

        /**
         * Why one lane fails, naming the statement and x; empty if the cause is only overflow or underflow.
         *
         * @param scoresOnly whether the draws are given as for {@link #simulate}
         */
        Optional<String> fault(double x, double[] draws, boolean scoresOnly);
    }

    /** The registers that {@link Evaluator#differentiate} writes. */
    final class Outcomes {
        /** T. */
        public final double[] landing = new double[Moves.LANES];
        /** ∂T/∂x, at fixed scores and discrete values. */
        public final double[] landingByX = new double[Moves.LANES];
        /** ∂T/∂ξ. */
        public final double[] landingByNoise = new double[Moves.LANES];
        /** The log probability of the discrete draws' values. */
        public final double[] logWeight = new double[Moves.LANES];
        /** Its derivative in x. */
        public final double[] logWeightByX = new double[Moves.LANES];
        /** The switching functions, each after those that it depends on. */
        public final double[][] switchValue;
        /** Their derivatives in x. */
        public final double[][] switchByX;
        /** Their derivatives in ξ. */
        public final double[][] switchByNoise;

        public Outcomes(int switches) {
            switchValue = new double[switches][Moves.LANES];
            switchByX = new double[switches][Moves.LANES];
            switchByNoise = new double[switches][Moves.LANES];
        }
    }
}
