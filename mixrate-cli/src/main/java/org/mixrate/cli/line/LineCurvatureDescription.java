package org.mixrate.cli.line;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mixrate.chain.Chain;
import org.mixrate.cli.describe.CurvatureDescription;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Supremum;

/** Adds to a curvature's description the infimum over all pairs, if no pairs were named, or else the least κ. */
final class LineCurvatureDescription extends CurvatureDescription<Curvature> {
    private final Chain chain;
    private final Ruler ruler;

    LineCurvatureDescription(Chain chain, Curvature curvature) {
        super(TITLE, ChainDescription.subject(chain), curvature);
        this.chain = chain;
        ruler = curvature.supW().isPresent() ? ruler(7) : Ruler.exact();
    }

    private Ruler ruler(int digits) {
        Set<Double> states = new HashSet<>();
        for (Curvature.Entry pair : result.pairs()) states.addAll(List.of(pair.x(), pair.y()));
        return Ruler.over(List.copyOf(states), Double::doubleValue, digits);
    }

    @Override
    protected Fields fields() {
        Value detail = result.supW().isPresent() ? Suprema.detail(result.supW().get()) : Value.MISSING;
        return new Fields()
                .add("pairs", table())
                .add("curvature", Value.estimate(result.infimum()))
                .add("supWDetail", detail);
    }

    @Override
    public Table<Curvature.Entry> table() {
        return new Table<>(result.pairs())
                .column("x", pair -> ruler.figure(pair.x()))
                .column("y", pair -> ruler.figure(pair.y()))
                .column("kappa", "κ(x, y)", pair -> Value.estimate(pair.kappa()))
                .column("error", pair -> Value.error(pair.kappa()));
    }

    @Override
    protected void tell(Story story) {
        if (result.supW().isPresent()) overAllPairs(story, result.supW().get());
        else atNamedPairs(story);
        if (chain.support().circular()) story.say("Distances are along the shorter arc.");
        close(story.add(table()));
    }

    private void overAllPairs(Story story, Supremum supW) {
        Estimate least = result.infimum().orElse(new Estimate(Double.NaN, 0));
        if (least.value() > least.error())
            story.say("One step brings any two copies of the chain closer, wherever they start.");
        else if (least.value() < -least.error() || supW.kind() == Supremum.Kind.INFINITE)
            story.say("From some pairs of states, one step moves two copies of the chain further apart.")
                    .say(MAY_CONVERGE);
        else if (result.infimum().isPresent())
            story.say("From some pairs of states, one step brings two copies of the chain hardly any closer.")
                    .say(MAY_CONVERGE);
        else story.say("It was not settled whether one step brings any two copies of the chain closer.");
        story.say("Over all pairs the coarse Ricci curvature is "
                + Suprema.curvature(supW, result.infimum()).text() + ".");
        story.say("It is 1 − ω, where ω is the thesis's sup W(x), " + Suprema.whereabouts(chain, supW, ruler(4)) + ".");
        story.say(Suprema.meaning(supW, result.evidence()));
    }

    private void atNamedPairs(Story story) {
        List<Curvature.Entry> least = Excerpt.least(
                result.pairs(), 1, pair -> Value.estimate(pair.kappa()).value() - 1);
        for (Curvature.Entry worst : least) {
            story.say(verdict());
            story.say(MEANING + ", and the smallest κ found is "
                    + Value.estimate(worst.kappa()).text() + ", between " + ruler.text(worst.x()) + " and "
                    + ruler.text(worst.y()) + ".");
        }
        sayUnjudged(story, result.brackets(), 0, "pair");
        if (!least.isEmpty() && contracting() == 0) story.say(MAY_CONVERGE);
    }
}
