package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteInspection;

/** Describes how a finite chain was read, and its communicating classes. */
final class FiniteInspectionDescription extends Description<FiniteInspection> {
    private final FiniteChain chain;
    private final List<Integer> states;

    /** With a row for each of the chosen states; with none, for all. */
    FiniteInspectionDescription(Subject subject, FiniteChain chain, FiniteInspection inspection, int[] chosen) {
        super("How was the chain read?", subject, inspection);
        this.chain = chain;
        states = chosen.length > 0 ? IntStream.of(chosen).boxed().toList() : Table.indices(chain.size());
    }

    @Override
    protected Fields fields() {
        List<Fields> classes = new ArrayList<>();
        for (FiniteInspection.ClosedClass closed : result.closedClasses())
            classes.add(new Fields().add("period", closed.period()).add("states", Value.names(closed.states())));
        return new Fields()
                .add("edges", chain.edges().size())
                .add("components", result.components())
                .add(
                        "reversible",
                        result.reversible().<Value>map(Value.Truth::new).orElse(Value.MISSING))
                .add("closedClasses", new Value.Series(classes))
                .add("transient", Value.names(result.transients()))
                .add("points", table());
    }

    @Override
    public Table<Integer> table() {
        List<Double> law = result.stationary();
        return new Table<>(states)
                .names("x", x -> chain.states().get(x))
                .counts("moves", x -> chain.transitions().moves().length(x))
                .column(
                        "rejection",
                        "stays put",
                        x -> ExactFigures.exact(chain.transitions().stay(x)))
                .column("stationary", x -> law.isEmpty() ? Value.MISSING : ExactFigures.exact(law.get(x)));
    }

    @Override
    protected void tell(Story story) {
        story.say("It was read as " + chain + ".").say(structure());
        List<Double> law = result.stationary();
        String which = law.isEmpty() ? "the first states" : "the likeliest states";
        close(story.add(Excerpt.of(table(), x -> law.isEmpty() ? x : -law.get(x), which)));
    }

    private String structure() {
        List<FiniteInspection.ClosedClass> closed = result.closedClasses();
        int transients = result.transients().size();
        if (closed.size() > 1) {
            int largest =
                    closed.stream().mapToInt(one -> one.states().size()).max().orElseThrow();
            return "It is reducible, with " + closed.size() + " closed classes and "
                    + Names.count(transients, "transient state") + ", in "
                    + Names.count(result.components(), "component") + ". The largest class has "
                    + Names.count(largest, "state") + ".";
        }
        int period = closed.get(0).period();
        return (transients == 0
                        ? "It is irreducible, "
                        : "It leaves " + Names.count(transients, "state") + " for good. On the rest it is ")
                + (period == 1 ? "aperiodic" : "periodic with period " + period) + ", and "
                + (result.reversible().orElseThrow() ? "reversible." : "not reversible.");
    }
}
