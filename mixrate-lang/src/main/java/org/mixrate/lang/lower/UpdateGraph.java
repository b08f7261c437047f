package org.mixrate.lang.lower;

import java.util.List;
import org.mixrate.lang.ir.Node;

/**
 * An update as nodes of an expression graph. Input 0 is x, and input d + 1 is draw d.
 *
 * @param landing the new state, whatever the parameters are
 * @param valid 1 where every requirement holds
 * @param effects in the order of the run, and then the log masses
 */
public record UpdateGraph(Node landing, Node valid, List<Slot> slots, List<Effect> effects) {
    /**
     * One draw. The components from {@code logMass} on apply to a discrete draw that is given by its value.
     *
     * @param name the function that makes it, or those of the arms that share it
     * @param requirements which hold in a branch not taken
     * @param valid 1 where they all hold
     * @param logMass whatever the parameters are
     * @param lowest with {@code highest}, bounds on all but 1e-15 of the probability
     * @param least with {@code most}, bounds that hold whatever x and the other draws are
     */
    public record Slot(
            String name,
            boolean discrete,
            List<Requirement> requirements,
            Node valid,
            Node logMass,
            Node lowest,
            Node highest,
            double least,
            double most) {}
}
