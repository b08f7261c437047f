package org.mixrate.cli.space;

import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceInspection;

/** Describes how a written update in R^d was read. */
final class UpdateInspectionDescription extends Description<SpaceInspection> {
    private final Sweep sweep;

    UpdateInspectionDescription(Subject subject, Sweep sweep, SpaceInspection inspection) {
        super(SpaceInspectionDescription.TITLE, subject, inspection);
        this.sweep = sweep;
    }

    @Override
    protected Fields fields() {
        return new Fields()
                .add("draws", sweep.draws())
                .add("continuous", sweep.isContinuous())
                .add("bounds", table());
    }

    @Override
    public Table<Integer> table() {
        List<Support> supports = sweep.supports();
        return new Table<>(Table.indices(sweep.dimension()))
                .names("coordinate", k -> sweep.coordinates().get(k))
                .column("lower", k -> Value.exact(supports.get(k).lower()))
                .column("upper", k -> Value.exact(supports.get(k).upper()));
    }

    @Override
    protected void tell(Story story) {
        story.say("The update was read as " + sweep + ".");
        story.say("Its state has " + Names.count(sweep.dimension(), "coordinate") + ", and a step takes "
                + Names.count(sweep.draws(), "draw") + ".");
        if (!sweep.isContinuous())
            story.say("A step may jump as the state changes, so mixrate profile gives no upper end for W(x).");
        story.say("mixrate sample shows its stationary law.");
        story.add(Excerpt.first(table()));
    }
}
