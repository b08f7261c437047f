package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;

/** Turns the trace of an update into a {@link UpdateGraph}: it gives the draws their slots, and puts in their laws. */
public final class UpdateLowering {
    /** Φ(−8.03) is just under 5e-16. */
    private static final double RANGE_SCORE = 8.03;

    private final ExpressionGraph graph;
    private final Source source;
    private final Lowering laws;
    private final Node state;
    private final int written;
    private final List<Effect> effects;
    private final List<List<DrawSite>> slots;

    public UpdateLowering(ExpressionGraph graph, Source source, UpdateTrace draws, Node state) {
        this.graph = graph;
        this.source = source;
        this.state = state;
        effects = draws.effects;
        written = draws.sites.size();
        laws = new Lowering(graph, source, Map.of());
        BernoulliRewrite rewrite = new BernoulliRewrite(
                graph, draws, state, SlotAllocation.needed(List.of(state), SlotAllocation.byNode(draws.sites)));
        List<DrawSite> sites = new ArrayList<>();
        for (DrawSite site : draws.sites) sites.add(rewrite.convert(site));
        slots = SlotAllocation.of(state, sites);
    }

    public ExpressionGraph graph() {
        return graph;
    }

    public Source source() {
        return source;
    }

    /** A continuous draw is given by its score, and a discrete one by its value unless {@code scoresOnly}. */
    public UpdateGraph transition(boolean scoresOnly) {
        Substitution images = new Substitution(graph);
        List<UpdateGraph.Slot> wired = new ArrayList<>();
        List<Requirement> requirements = new ArrayList<>();
        List<Effect> masses = new ArrayList<>();
        for (List<DrawSite> sites : slots) {
            UpdateGraph.Slot slot = wire(sites, graph.input(wired.size() + 1), scoresOnly, images, masses);
            wired.add(slot);
            requirements.addAll(slot.requirements());
        }
        Node landing = images.of(state);
        // What is left has no bearing on the state, but it must not read the slot of another draw.
        for (int unused = 1; unused <= written; unused++) images.bindIfFree(graph.input(unused), graph.constant(0.5));
        List<Effect> traced = new ArrayList<>();
        for (Effect effect : effects) {
            traced.add(new Effect(
                    effect.statement(), images.of(effect.guard()), images.of(effect.value()), effect.assignsState()));
        }
        traced.addAll(masses);
        return new UpdateGraph(landing, all(requirements), wired, traced);
    }

    /** Binds the draws of one slot to its input, and adds the log mass of each to {@code masses}. */
    private UpdateGraph.Slot wire(
            List<DrawSite> sites, Node input, boolean scoresOnly, Substitution images, List<Effect> masses) {
        boolean discrete = sites.get(0).discrete();
        boolean byValue = discrete && !scoresOnly;
        Node zero = graph.constant(0);
        Node logMass = byValue ? graph.select(equal(input, 0), zero, graph.constant(Double.NEGATIVE_INFINITY)) : zero;
        Node lowest = zero;
        Node highest = zero;
        // A draw that is skipped is 0.
        boolean skippable = !sites.get(0).place().guard().is(1);
        double least = skippable ? 0 : Double.POSITIVE_INFINITY;
        double most = skippable ? 0 : Double.NEGATIVE_INFINITY;
        List<Requirement> requirements = new ArrayList<>();
        for (DrawSite site : sites) {
            Node guard = images.of(site.place().guard());
            List<Node> parameters = site.parameters().stream().map(images::of).toList();
            List<Requirement> own = new ArrayList<>();
            for (Requirement written : site.requirements()) {
                Node holds = graph.select(guard, images.of(written.holds()), graph.constant(1));
                own.add(written.on(holds, images.of(written.value())));
            }
            requirements.addAll(own);
            Node value = byValue ? input : quantile(site, parameters, input);
            boolean comparison = site.node().op() != Op.INPUT;
            images.bind(site.node(), comparison ? equal(value, site.negated() ? 0 : 1) : value);
            if (!byValue) continue;
            Node valid = all(own);
            Node mass = logMass(site, parameters, input);
            masses.add(new Effect(site.place().statement(), guard, mass, false));
            logMass = graph.select(guard, mass, logMass);
            lowest = graph.select(guard, graph.onlyIf(valid, bound(site, parameters, -1)), lowest);
            highest = graph.select(guard, graph.onlyIf(valid, bound(site, parameters, 1)), highest);
            Lowering scope = laws.inside(site.law(), input, parameters);
            least = Math.min(least, end(site.law(), scope, -1));
            most = Math.max(most, end(site.law(), scope, 1));
        }
        // A comparison that stands for a draw was written with a uniform one.
        String name = sites.stream()
                .map(site -> (site.node().op() == Op.INPUT ? site.law().name() : "uniform") + UpdateTrace.SUFFIX)
                .distinct()
                .collect(Collectors.joining(" or "));
        return new UpdateGraph.Slot(
                name, discrete, requirements, all(requirements), logMass, lowest, highest, least, most);
    }

    /** One end of a law's support; infinite unless it is constant. */
    private static double end(Definition law, Lowering scope, int side) {
        Expr written = law.end(side);
        Node end = written == null ? null : scope.lower(written);
        return end != null && end.isConstant() ? end.immediate() : side * Double.POSITIVE_INFINITY;
    }

    private Node quantile(DrawSite site, List<Node> parameters, Node score) {
        return laws.inside(site.law(), score, parameters).quantile(site.law(), score);
    }

    private Node logMass(DrawSite site, List<Node> parameters, Node value) {
        return laws.inside(site.law(), value, parameters).logDensity(site.law());
    }

    /** It takes in one more value if it can: that of a tiny probability may still change quickly with x. */
    private Node bound(DrawSite site, List<Node> parameters, int side) {
        Node bound = quantile(site, parameters, graph.constant(side * RANGE_SCORE));
        Node wider = graph.add(bound, graph.constant(side));
        return graph.select(
                graph.apply(Op.LESS, graph.constant(-Double.MAX_VALUE), logMass(site, parameters, wider)),
                wider,
                bound);
    }

    private Node all(List<Requirement> requirements) {
        Node all = graph.constant(1);
        for (Requirement requirement : requirements) all = graph.and(all, requirement.holds());
        return all;
    }

    private Node equal(Node node, double value) {
        return graph.apply(Op.EQUAL, node, graph.constant(value));
    }
}
