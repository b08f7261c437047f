package org.mixrate.cli.finite;

import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Sample;

/** How often some draws are at each state, beside how often they should be. */
final class Visits {
    private final FiniteChain chain;
    private final List<Double> stationary;
    private final StateNumbers numbers;
    private final double[] shares;

    /** None, if there are no draws. */
    final List<Integer> states;

    Visits(FiniteChain chain, List<Double> stationary, Sample.Draws draws) {
        this.chain = chain;
        this.stationary = stationary;
        numbers = new StateNumbers(chain);
        shares = new double[chain.size()];
        for (int draw = 0; draw < draws.count(); draw++) shares[numbers.state(draws.value(draw, 0))]++;
        Arrays.setAll(shares, x -> shares[x] / draws.count());
        states = Table.indices(draws.count() > 0 ? chain.size() : 0);
    }

    double share(int state) {
        return shares[state];
    }

    Table<Integer> table() {
        return new Table<>(states)
                .column("x", "state", x -> new Value.Name(chain.states().get(x)))
                .column("number", "as x", x -> Value.exact(numbers.of(x)))
                .column("share", "share of the draws", x -> Value.rough(shares[x]))
                .column("stationary", x -> ExactFigures.exact(stationary.get(x)));
    }

    void tell(Story story) {
        if (!states.isEmpty()) story.add(Excerpt.of(table(), x -> -stationary.get(x), "the likeliest states"));
    }
}
