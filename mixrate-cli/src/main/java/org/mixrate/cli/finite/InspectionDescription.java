package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteInspection;

/** Describes how a finite chain was read, and how it is built. */
record InspectionDescription(Subject subject, FiniteChain chain, FiniteInspection inspection) {
    /** With a row for each of these states; with none, for all. */
    Report report(int... chosen) {
        List<Fields> classes = new ArrayList<>();
        for (FiniteInspection.ClosedClass closed : inspection.closedClasses()) {
            classes.add(new Fields()
                    .add("period", new Value.Count(closed.period()))
                    .add("states", Value.names(closed.states())));
        }
        List<Integer> states = (chosen.length > 0 ? IntStream.of(chosen) : IntStream.range(0, chain.size()))
                .boxed()
                .toList();
        Fields fields = subject.fields()
                .add("edges", new Value.Count(chain.edges().size()))
                .add("components", new Value.Count(inspection.components()))
                .add(
                        "reversible",
                        inspection.reversible().isPresent()
                                ? new Value.Truth(inspection.reversible().get())
                                : Value.MISSING)
                .add("closedClasses", new Value.Series(classes))
                .add("transient", Value.names(inspection.transients()))
                .add("points", table(states));
        boolean lawful = !inspection.stationary().isEmpty();
        return new Report(
                inspection,
                fields,
                table(states),
                () -> Figures.story(
                        answer(),
                        Excerpt.of(
                                states,
                                x -> lawful ? -inspection.stationary().get(x) : x,
                                lawful ? "the likeliest states" : "the first states",
                                this::table),
                        subject,
                        inspection));
    }

    private Table<Integer> table(List<Integer> states) {
        return new Table<>(states)
                .column("x", x -> new Value.Name(chain.states().get(x)))
                .column(
                        "moves",
                        x -> new Value.Count(chain.transitions().moves().length(x)))
                .column(
                        "rejection",
                        "stays put",
                        x -> Figures.exact(chain.transitions().stay(x)))
                .column(
                        "stationary",
                        x -> inspection.stationary().isEmpty()
                                ? Value.MISSING
                                : Figures.exact(inspection.stationary().get(x)));
    }

    private String answer() {
        String read = "It was read as " + chain + ". ";
        List<FiniteInspection.ClosedClass> closed = inspection.closedClasses();
        int transients = inspection.transients().size();
        if (closed.size() > 1) {
            return read + "It is reducible, with " + closed.size() + " closed classes and "
                    + Names.count(transients, "transient state") + ", in "
                    + Names.count(inspection.components(), "component") + ". The largest class has "
                    + Names.count(
                            closed.stream()
                                    .mapToInt(one -> one.states().size())
                                    .max()
                                    .orElseThrow(),
                            "state") + ".";
        }
        int period = closed.get(0).period();
        return read
                + (transients == 0
                        ? "It is irreducible, "
                        : "It leaves " + Names.count(transients, "state") + " for good. On the rest it is ")
                + (period == 1 ? "aperiodic" : "periodic with period " + period) + ", and "
                + (inspection.reversible().orElseThrow() ? "reversible." : "not reversible.");
    }
}
