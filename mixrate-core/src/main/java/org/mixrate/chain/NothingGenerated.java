package org.mixrate.chain;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;

/** No generated quantities. */
record NothingGenerated(Optional<Reason> why) implements GeneratedQuantities {

    @Override
    public List<String> names() {
        return List.of();
    }

    @Override
    public Optional<Reason> note() {
        return why;
    }

    @Override
    public int scores() {
        return 0;
    }

    @Override
    public boolean isRandom(String name) {
        return false;
    }

    @Override
    public int[] scoresOf(String name) {
        return new int[0];
    }

    @Override
    public GeneratedQuantities only(List<String> names) {
        return this;
    }

    @Override
    public void fill(int lanes, double[][] inputs, double[][] values) {}

    @Override
    public Optional<String> fault(double[] inputs) {
        return Optional.empty();
    }
}
