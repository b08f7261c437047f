package org.mixrate.cli.finite;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.lang.Formula;

/** An observable of a finite chain: its value at each state, and what to call it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StateFunction(String text, double[] values) {

    /**
     * The name of a state stands for being in it. Anything else is a formula in x, which is the state's {@link StateNumbers}.
     */
    static StateFunction of(Optional<String> given, FiniteChain chain) {
        List<String> states = chain.states();
        double[] values = new double[states.size()];
        if (given.isPresent() && states.contains(given.get())) {
            values[chain.state(given.get())] = 1;
            return new StateFunction("the indicator of " + Start.state(given.get()), values);
        }
        Observable formula = given.isPresent() ? Formula.observable(given.get(), Support.LINE) : Observable.STATE;
        StateNumbers numbers = new StateNumbers(chain);
        Arrays.setAll(values, x -> formula.function().applyAsDouble(numbers.of(x)));
        return new StateFunction(
                formula.text() + (numbers.areNames() ? "" : " (where x is the state's place in the chain, from 1)"),
                values);
    }
}
