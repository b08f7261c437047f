package org.mixrate.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.StrongComponents;
import org.mixrate.finite.structure.ClassDecomposition;
import org.mixrate.finite.structure.ClassMatrix;
import org.mixrate.finite.structure.StationaryLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.finite.FiniteInspection;

/** The communicating classes of a finite chain, its period and its stationary law, which every analysis needs. */
public final class CommunicatingClasses {
    private static final int MOST_CLASSES_NAMED = 3;

    final FiniteChain chain;
    final ClassDecomposition classes;
    /** The first closed class. */
    final int[] recurrent;

    final ClassMatrix matrix;
    /** Empty if there are several closed classes, or the law did not converge. */
    final Optional<StationaryLaw> stationary;

    public CommunicatingClasses(FiniteChain chain) {
        this.chain = chain;
        classes = new ClassDecomposition(chain.transitions());
        recurrent = classes.closed().get(0);
        matrix = classes.matrix(recurrent);
        stationary = classes.closed().size() == 1 ? StationaryLaw.of(matrix) : Optional.empty();
    }

    /** The stationary probability of every state, which is 0 for a transient one. */
    Optional<double[]> law() {
        return stationary.map(found -> {
            double[] inside = found.law();
            double[] law = new double[chain.size()];
            for (int i = 0; i < inside.length; i++) law[recurrent[i]] = inside[i];
            return law;
        });
    }

    Evidence evidenceOfLaw() {
        return stationary.isEmpty() || stationary.get().isLawExact() ? Evidence.EXACT : Evidence.NUMERICAL;
    }

    /** Why there is no one stationary law to work with. */
    Reason whyNoLaw() {
        List<int[]> closed = classes.closed();
        if (closed.size() == 1) return FiniteReason.STATIONARY_LAW_UNSOLVED.of();
        Reason named =
                Names.firstOf(closed, MOST_CLASSES_NAMED, states -> FiniteReason.SET_OF_STATES.of(listed(states)));
        return FiniteReason.REDUCIBLE_CHAIN.of(closed.size(), named, remedy());
    }

    /** Why the chain does not converge from every start. */
    Optional<Reason> obstacle() {
        if (classes.closed().size() > 1) return Optional.of(whyNoLaw());
        int period = matrix.period();
        return period == 1 ? Optional.empty() : Optional.of(FiniteReason.PERIODIC_CHAIN.of(period));
    }

    /** The advice to keep the largest class, unless that is a single state and so no chain. */
    private List<Reason> remedy() {
        int most =
                classes.all().stream().mapToInt(states -> states.length).max().orElseThrow();
        return most < 2 ? List.of() : List.of(FiniteReason.KEEP_LARGEST_CLASS.of(most));
    }

    private Reason listed(int[] states) {
        return Names.listed(chain.names(states));
    }

    /** How the chain was read, and which states are transient. */
    List<Reason> caveats() {
        List<Reason> notes = new ArrayList<>(chain.caveats());
        int[] transients = classes.transients();
        if (transients.length > 0 && classes.closed().size() == 1)
            notes.add(FiniteReason.TRANSIENT_STATES.of(
                    transients.length, listed(transients), listed(recurrent), remedy()));
        return notes;
    }

    public FiniteInspection inspect() {
        List<FiniteInspection.ClosedClass> closed = new ArrayList<>();
        for (int[] states : classes.closed()) {
            closed.add(new FiniteInspection.ClosedClass(
                    chain.names(states), classes.matrix(states).period()));
        }
        List<Reason> notes = new ArrayList<>(chain.caveats());
        if (stationary.isEmpty()) notes.add(FiniteReason.STATIONARY_LAW_OMITTED.of(whyNoLaw()));
        boolean connected = classes.all().size() == 1 || chain.metric().isTabulated();
        return new FiniteInspection(
                connected
                        ? 1
                        : new StrongComponents(chain.metric().links()).all().size(),
                closed,
                chain.names(classes.transients()),
                closed.size() == 1 ? Optional.of(matrix.isReversible()) : Optional.empty(),
                law().map(DoubleList::boxed).orElse(List.of()),
                evidenceOfLaw(),
                notes);
    }
}
