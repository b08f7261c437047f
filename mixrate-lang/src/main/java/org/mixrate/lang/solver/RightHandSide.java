package org.mixrate.lang.solver;

import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.math.Pool;

/**
 * The function f of an equation y′ = f(t, y, θ), as a tape whose inputs are t, y and θ and whose results are f. Threads
 * share it.
 */
public final class RightHandSide {

    static final int LANES = 512;

    final int states;
    final int parameters;
    private final Job job;
    private final Pool<TapeEvaluator> plain;
    private final Pool<TapeEvaluator> dual;

    public RightHandSide(Job job, int states, int parameters) {
        this.job = job;
        this.states = states;
        this.parameters = parameters;
        plain = new Pool<>(() -> new TapeEvaluator(job, LANES, false));
        dual = new Pool<>(() -> new TapeEvaluator(job, LANES, true));
    }

    long cost() {
        return job.plan(0).cost();
    }

    /** With {@code tangents}, those of all the inputs follow them, and those of the results follow these. */
    Pool<TapeEvaluator> evaluators(boolean tangents) {
        return tangents ? dual : plain;
    }
}
