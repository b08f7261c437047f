package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.Node;

/**
 * One random draw in the unrolled text.
 *
 * @param node what stands for its value until the draws have their slots
 * @param negated whether that node is 1 less the draw
 */
record DrawSite(
        Node node,
        Definition law,
        boolean discrete,
        List<Node> parameters,
        List<Requirement> requirements,
        PathCondition place,
        boolean negated) {

    /** What must be known before it is drawn. */
    List<Node> inputs() {
        List<Node> inputs = new ArrayList<>(parameters);
        inputs.add(place.guard());
        for (Requirement requirement : requirements) inputs.add(requirement.holds());
        return inputs;
    }
}
