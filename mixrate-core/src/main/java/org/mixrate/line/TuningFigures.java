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
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;

/** Quick figures of a sampler, by which settings are ranked. */
public final class TuningFigures {
    /** An acceptance rate is shown to a tenth of a percent, so one with a larger error is not given. */
    private static final double ROUGHEST = 1e-3;

    /** A spectral radius nearer to 1 than this cannot be ranked, because of rounding. */
    private static final double LEAST_GAP = 1e-12;

    /** A panel with less mass is left out of the acceptance rate. A thousand such add a tenth of {@link #ROUGHEST}. */
    private static final double NEGLIGIBLE_MASS = 1e-7;

    private TuningFigures() {}

    /** The probability of accepting a proposal, averaged over the target; NaN if the steps cannot be computed. */
    public static double acceptance(LineChain chain) {
        DoubleList x = new DoubleList();
        DoubleList weights = new DoubleList();
        for (PiecewiseLaw.Part part : chain.survey().law().parts()) {
            if (Panel.integral(part.mass, 0) < NEGLIGIBLE_MASS) continue;
            double[] nodes = Panel.positions(part.from, part.to);
            for (int j = 1; j <= Panel.NODES; j++) {
                x.add(nodes[j]);
                weights.add(Panel.weight(j) * part.mass[j]);
            }
        }
        List<Estimate> accepted = chain.steps()
                .read(
                        x.toArray(),
                        new Accuracy(Accuracy.ROUGH),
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
    public static Optional<Reason> obstacle(LineChain chain) {
        return chain.structure().obstacle();
    }

    /** The spectral radius, which is the true rate, as far as one mesh shows it; empty if no rate is below 1. */
    public static OptionalDouble spectralRate(LineChain chain) {
        ChainStructure structure = chain.structure();
        if (structure.obstacle().isPresent() || structure.stationaryLaw().isEmpty()) return OptionalDouble.empty();
        double rate = Math.max(structure.tailAndEigenvalueBound(), bulkRate(chain));
        return rate < 1 - LEAST_GAP && rate > 0 ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }

    /** The same for a reversible chain within the bulk of its target, whatever it does in the tails. */
    public static double bulkRate(LineChain chain) {
        if (!chain.isReversible()) return 0;
        ChainStructure structure = chain.structure();
        double[] edges = structure.layout.edges();
        double rate = ReversibleBound.estimate(chain.survey(), edges, chain.steps());
        for (OneStepLaw stepLaw :
                chain.steps().stepLaws(structure.layout.grid(edges, 2, 0), new Accuracy(Accuracy.MODERATE))) {
            rate = Math.max(rate, stepLaw.rejection() - stepLaw.massError());
        }
        return rate;
    }
}
