package org.mixrate.coupling.moments;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.coupling.walk.ScoredModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;

/**
 * The law in which the moments of random generated quantities are checked: that of the coordinates together with the
 * quantities' scores. A tail of a draw, as of a Cauchy variate, is then one more tail of a density.
 */
public final class JointLaw {

    /** The search grows with the coordinates, so only so many scores join them, and the others keep one value. */
    private static final int MOST_SCORES = 128;

    /** Reads a batch of {@link #kernel}. */
    public final Readout readout;

    public final SpaceKernel kernel;
    public final Reference reference;
    private final Set<String> partial = new HashSet<>();

    /** Each quantity of the readout gets an equal share of the scores. At least one must be random. */
    public JointLaw(Readout plain, Reference stationary, Budget budget) {
        GeneratedQuantities generated = plain.generated();
        Set<Integer> freed = new TreeSet<>();
        int share = Math.max(1, MOST_SCORES / generated.names().size());
        for (String name : generated.names()) {
            int[] scores = generated.scoresOf(name);
            IntStream.of(scores).limit(share).forEach(freed::add);
            if (scores.length > share) partial.add(name);
        }
        readout = new Readout(plain.kernel(), generated, List.copyOf(freed));
        ScoredModel model =
                new ScoredModel(plain.kernel().target().orElseThrow().model(), freed.size());
        kernel = new PooledModel(model).densities();
        Snapshots draws = model.extended(stationary.draws(), budget.branch(-5).seed());
        reference = Reference.of(draws, new TraceMoments(draws), Optional.empty(), 0);
    }

    /** Whether all the scores of a quantity vary. */
    public boolean covers(String name) {
        return !partial.contains(name);
    }
}
