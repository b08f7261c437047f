package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.spectrum.ReversibleBound;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;
import org.mixrate.result.Estimate;

/** Quick figures of a sampler, by which settings are ranked. */
public final class TuningFigures {
    /** An acceptance is shown to a tenth of a percent. */
    private static final double ROUGHEST = 1e-3;

    private TuningFigures() {}

    /** The probability of accepting a proposal, averaged over the target; NaN if the steps cannot be computed. */
    public static double acceptance(LineChain chain) {
        DoubleList x = new DoubleList();
        DoubleList weights = new DoubleList();
        for (PiecewiseLaw.Part part : chain.survey().law().parts()) {
            if (Panel.integral(part.mass, 0) < 1e-7) continue;
            double[] nodes = Panel.positions(part.from, part.to);
            for (int j = 1; j <= Panel.NODES; j++) {
                x.add(nodes[j]);
                weights.add(Panel.weight(j) * part.mass[j]);
            }
        }
        List<Estimate> accepted = chain.steps()
                .read(
                        x.toArray(),
                        new Accuracy(1e-6),
                        stepLaw -> new Estimate(1 - stepLaw.rejection(), stepLaw.massError()));
        double sum = 0;
        double error = 0;
        double total = 0;
        for (int i = 0; i < x.size(); i++) {
            Estimate here = accepted.get(i);
            boolean known = here.error() < 1;
            if (known) sum += weights.get(i) * here.value();
            error += weights.get(i) * (known ? here.error() : 1);
            total += weights.get(i);
        }
        return error < ROUGHEST * total ? sum / total : Double.NaN;
    }

    /** Why the chain has no geometric rate, if that can be seen. */
    public static Optional<String> obstacle(LineChain chain) {
        return chain.ground().obstacle();
    }

    /** The spectral radius, which is the true rate, as far as one mesh shows it; empty if no rate is below 1. */
    public static OptionalDouble spectralRate(LineChain chain) {
        ChainStructure ground = chain.ground();
        if (ground.obstacle().isPresent() || ground.stationaryLaw().isEmpty()) return OptionalDouble.empty();
        double rate = Math.max(ground.farAndEigenvalueBound(), bulkRate(chain, ground));
        return rate < 1 - 1e-12 && rate > 0 ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }

    /** The same for a reversible chain within the bulk of its target, whatever it does in the tails. */
    public static double bulkRate(LineChain chain) {
        return bulkRate(chain, chain.ground());
    }

    private static double bulkRate(LineChain chain, ChainStructure ground) {
        if (!chain.isReversible()) return 0;
        double[] edges = ground.layout().edges();
        double rate = ReversibleBound.estimate(chain.survey(), edges, chain.steps());
        for (OneStepLaw stepLaw : chain.steps().stepLaws(ground.layout().grid(edges, 2, 0), new Accuracy(1e-7))) {
            rate = Math.max(rate, stepLaw.rejection() - stepLaw.massError());
        }
        return rate;
    }
}
