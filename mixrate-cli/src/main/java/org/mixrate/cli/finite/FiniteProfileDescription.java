package org.mixrate.cli.finite;

import java.util.List;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.ProfileDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteProfile;

/** Adds to a profile's description the largest W(x), which on a finite space is 1 − the least κ at a state. */
final class FiniteProfileDescription extends ProfileDescription<FiniteProfile> {
    FiniteProfileDescription(Subject subject, FiniteProfile profile) {
        super(subject, profile);
    }

    @Override
    public Table<?> table() {
        return table(result.points())
                .column("wPointwise", node -> Value.MISSING)
                .column("error", node -> Value.exact(result.error()));
    }

    static double falling(FiniteCurvature.Node node) {
        return -node.w().orElse(Double.NaN);
    }

    static Table<FiniteCurvature.Node> table(List<FiniteCurvature.Node> nodes) {
        return new Table<>(nodes)
                .names("x", node -> node.x())
                .column("w", "W(x)", node -> ExactFigures.exact(node.w()))
                .column("rejection", "stays put", node -> ExactFigures.exact(node.stay()));
    }

    @Override
    protected void tell(Story story) {
        List<FiniteCurvature.Node> nodes = result.points();
        List<FiniteCurvature.Node> worst = Excerpt.least(nodes, 1, FiniteProfileDescription::falling);
        if (worst.isEmpty()) {
            story.say("A state without neighbours has nothing to be compared with.")
                    .say("It has no W(x).");
        } else {
            story.say(verdict("state", " along every edge"));
            story.say("A step multiplies their distance by at most W(x), and the largest W(x) is "
                    + ExactFigures.exact(worst.get(0).w()).text() + ", at "
                    + Names.quote(worst.get(0).x()) + ".");
            story.say("W(x) is 1 − the least curvature κ between x and a neighbour.")
                    .say(ifNoneContracts());
        }
        String which = "the states with the largest W(x)";
        close(story.add(Excerpt.of(table(nodes), FiniteProfileDescription::falling, which)));
    }
}
