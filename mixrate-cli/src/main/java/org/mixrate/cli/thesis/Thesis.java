package org.mixrate.cli.thesis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.lang.Formula;
import org.mixrate.math.Numbers;
import org.mixrate.proof.Prover;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.Result;

/** The chains of the thesis's three figures, analysed as any other chain is. */
final class Thesis implements Result {
    final Settings settings;
    final Run walk;

    /** That the walk converges exponentially, if that could be proved. */
    final Optional<Theorem> walkProof;

    /** By path length, and then by the number of leapfrogs. */
    final List<List<Run>> hamiltonian = new ArrayList<>();

    Thesis(Settings settings, Function<Chain, Convergence> engine, Prover prover) {
        this.settings = settings;
        this.walk = run(Samplers.randomWalk(settings.step()).on(normal(settings.sd())), engine);
        ChainText text = ChainText.target(
                walk.chain().target().toString(), walk.chain().sampler().toString());
        this.walkProof = prover.prove(text, walk.rate()).proved();
        Target standard = normal(1);
        for (double length : settings.lengths()) {
            List<Run> panel = new ArrayList<>();
            for (int n : settings.leapfrogs())
                panel.add(run(Samplers.hmc(length / n, n).on(standard), engine));
            hamiltonian.add(panel);
        }
    }

    private static Target normal(double sd) {
        return Formula.target("normal(0, " + Numbers.text(sd) + ")");
    }

    private static Run run(Chain.Sampled chain, Function<Chain, Convergence> engine) {
        Convergence convergence = engine.apply(chain);
        return new Run(chain, convergence, convergence.rate());
    }

    @Override
    public Evidence evidence() {
        return Evidence.NUMERICAL;
    }

    @Override
    public List<Reason> caveats() {
        return settings.step() < settings.sd() ? List.of() : List.of(CommonReason.BEYOND_THESIS.of());
    }

    /**
     * The parameters that the thesis's summary does not give.
     *
     * @param step σ, of the random walk in Figures 1 and 2
     * @param sd σ*, of its normal target
     * @param lengths the path lengths εN of Figure 3, a panel each
     * @param leapfrogs its numbers N, ascending from 1
     */
    record Settings(double step, double sd, List<Double> lengths, List<Integer> leapfrogs) {}

    /** One of the thesis's chains, and what the general engine finds for it. */
    record Run(Chain.Sampled chain, Convergence convergence, Rate rate) {}
}
