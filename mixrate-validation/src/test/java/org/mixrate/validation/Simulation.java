package org.mixrate.validation;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.sampler.LineProposal;
import org.mixrate.sampler.LineSampler;

/** Many independent runs of a chain, with the same proposals that the analyses integrate. */
final class Simulation {
    final double[] states;

    private final Chain chain;
    private final SplittableRandom random;

    Simulation(Chain chain, int batches, double start, long seed) {
        this.chain = chain;
        random = new SplittableRandom(seed);
        states = new double[batches * Moves.LANES];
        Arrays.fill(states, start);
    }

    /** Moves every run on by some steps, calling back after each. */
    void run(int steps, Runnable afterStep) {
        Stepper stepper =
                chain instanceof Chain.Sampled sampled ? sampler(sampled) : update(((Chain.Written) chain).update());
        double[] x = new double[Moves.LANES];
        for (int step = 0; step < steps; step++) {
            for (int first = 0; first < states.length; first += Moves.LANES) {
                System.arraycopy(states, first, x, 0, Moves.LANES);
                stepper.step(x);
                System.arraycopy(x, 0, states, first, Moves.LANES);
            }
            afterStep.run();
        }
    }

    private interface Stepper {
        void step(double[] x);
    }

    private Stepper update(Update update) {
        Update.Evaluator evaluator = update.evaluator();
        double[][] scores = new double[update.draws().size()][Moves.LANES];
        return x -> {
            for (double[] draw : scores) Arrays.setAll(draw, i -> random.nextGaussian());
            evaluator.simulate(Moves.LANES, x.clone(), scores, x);
        };
    }

    private Stepper sampler(Chain.Sampled sampled) {
        Target.Evaluator target = sampled.target().unrolledEvaluator();
        LineProposal proposal = LineSampler.of(sampled.sampler()).lineProposal(target);
        Moves moves = new Moves(proposal);
        Support support = sampled.support();
        return x -> {
            System.arraycopy(x, 0, moves.x, 0, Moves.LANES);
            target.evaluate(Moves.LANES, x, moves.logDensity, moves.gradient, moves.hessian);
            Arrays.setAll(moves.noise, i -> random.nextGaussian());
            proposal.propose(Moves.LANES, moves);
            if (proposal.tilts()) {
                Arrays.setAll(
                        moves.noise,
                        i -> 2 * random.nextDouble() < Math.exp(moves.logTilt[i]) ? moves.noise[i] : -moves.noise[i]);
                proposal.propose(Moves.LANES, moves);
            }
            for (int i = 0; i < x.length; i++) {
                boolean inside = true;
                for (double[] stop : moves.stopShift) inside &= support.circular() || support.contains(x[i] + stop[i]);
                if (inside && Math.log(random.nextDouble()) < moves.logRatio[i])
                    x[i] = support.wrap(x[i] + moves.shift[i]);
            }
        };
    }
}
