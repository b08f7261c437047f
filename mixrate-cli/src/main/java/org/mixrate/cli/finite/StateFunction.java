package org.mixrate.cli.finite;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.lang.Formula;

/** An observable of a finite chain: its value at each state, and what to call it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StateFunction(String text, double[] values) {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    /**
     * The name of a state stands for being in it. Anything else is a formula in x, which is the state's name if all names
     * are numbers, and else its place from 1.
     */
    static StateFunction of(Optional<String> given, FiniteChain chain) {
        List<String> states = chain.states();
        double[] values = new double[states.size()];
        if (given.isPresent() && states.contains(given.get())) {
            values[chain.state(given.get())] = 1;
            return new StateFunction("the indicator of " + Start.state(given.get()), values);
        }
        Observable formula = given.isPresent() ? Formula.observable(given.get(), Support.LINE) : Observable.STATE;
        boolean numbers = states.stream().allMatch(name -> NUMBER.matcher(name).matches());
        Arrays.setAll(
                values, x -> formula.function().applyAsDouble(numbers ? Double.parseDouble(states.get(x)) : x + 1));
        return new StateFunction(
                formula.text() + (numbers ? "" : " (where x is the state's place in the file, from 1)"), values);
    }
}
