package org.mixrate.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.finite.curvature.ShortestPaths;
import org.mixrate.finite.structure.ClassDecomposition;
import org.mixrate.finite.structure.ClassMatrix;
import org.mixrate.finite.structure.StationaryLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.result.Evidence;
import org.mixrate.result.finite.FiniteInspection;

/** What every analysis needs to know of a finite chain's long run. */
public final class CommunicatingClasses {
    private static final int MOST_CLASSES_NAMED = 3;

    final FiniteChain chain;
    final ClassDecomposition classes;
    /** The first closed class. */
    final int[] recurrent;

    final ClassMatrix block;
    /** Empty if there are several closed classes, or the law did not converge. */
    final Optional<StationaryLaw> equilibrium;

    public CommunicatingClasses(FiniteChain chain) {
        this.chain = chain;
        classes = new ClassDecomposition(chain.transitions());
        recurrent = classes.closed().get(0);
        block = classes.block(recurrent);
        equilibrium = classes.closed().size() == 1 ? StationaryLaw.of(block) : Optional.empty();
    }

    /** Over all states. */
    Optional<double[]> law() {
        return equilibrium.map(found -> {
            double[] inside = found.law();
            double[] law = new double[chain.size()];
            for (int i = 0; i < inside.length; i++) law[recurrent[i]] = inside[i];
            return law;
        });
    }

    Evidence evidenceOfLaw() {
        return equilibrium.isEmpty() || equilibrium.get().isLawExact() ? Evidence.EXACT : Evidence.NUMERICAL;
    }

    /** Why there is no one stationary law to work with, as a clause. */
    String whyNoLaw() {
        return reducibility().orElse("the iteration for its stationary law did not converge");
    }

    /** Why the chain does not converge from every start, as a clause. */
    Optional<String> obstacle() {
        int period = block.period();
        return reducibility()
                .or(() -> period == 1
                        ? Optional.empty()
                        : Optional.of("it is periodic, with period " + period
                                + ": it can return to a state only after a multiple of " + period + " steps"));
    }

    private Optional<String> reducibility() {
        List<int[]> closed = classes.closed();
        if (closed.size() == 1) return Optional.empty();
        String named = closed.stream()
                .limit(MOST_CLASSES_NAMED)
                .map(states -> "{" + Names.list(chain.names(states)) + "}")
                .collect(Collectors.joining(", "));
        return Optional.of("it is reducible, and never leaves any of its " + closed.size() + " closed classes: " + named
                + (closed.size() > MOST_CLASSES_NAMED ? " and " + (closed.size() - MOST_CLASSES_NAMED) + " more" : "")
                + remedy());
    }

    /** A class of one state is no chain. */
    private String remedy() {
        int most =
                classes.all().stream().mapToInt(states -> states.length).max().orElseThrow();
        return most < 2 ? "" : "; --component largest keeps only the largest class, of " + Names.count(most, "state");
    }

    /** How the chain was read, and which states it leaves for good. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(chain.notes());
        int[] transients = classes.transients();
        if (transients.length > 0 && classes.closed().size() == 1) {
            notes.add("The chain is reducible: it leaves " + Names.some(chain.names(transients), "state")
                    + " for good, and ends in its one closed class, {" + Names.list(chain.names(recurrent)) + "}"
                    + remedy() + ".");
        }
        return notes;
    }

    public FiniteInspection inspect() {
        List<FiniteInspection.ClosedClass> closed = new ArrayList<>();
        for (int[] states : classes.closed()) {
            closed.add(new FiniteInspection.ClosedClass(
                    chain.names(states), classes.block(states).period()));
        }
        List<String> notes = new ArrayList<>(chain.notes());
        if (equilibrium.isEmpty()) notes.add("No stationary law is given, because " + whyNoLaw() + ".");
        return new FiniteInspection(
                new ShortestPaths(chain.metric()).components(),
                closed,
                chain.names(classes.transients()),
                closed.size() == 1 ? Optional.of(block.isReversible()) : Optional.empty(),
                law().map(DoubleList::boxed).orElse(List.of()),
                evidenceOfLaw(),
                notes);
    }
}
