package org.mixrate.lang;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.tape.Expansion;
import org.mixrate.lang.tape.Sources;
import org.mixrate.numerics.Lanes;

/** Makes a formula in the quantities of a model with one parameter into a function of its coordinate. */
final class LineObservables {

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z]\\w*(?:\\.\\d+)*");

    private LineObservables() {}

    static Observable of(StanModel model, String formula) {
        Set<String> mentioned =
                VARIABLE.matcher(formula).results().map(MatchResult::group).collect(Collectors.toSet());
        Recording recording = model.program.recording(0);
        // The parameter itself needs no generated quantities, which may be long to read.
        if (!model.outputs().containsAll(mentioned) && model.generated() instanceof StanGenerated generated) {
            List<String> named = generated.names().stream()
                    .filter(name -> mentioned.contains(GeneratedQuantities.variable(name)))
                    .toList();
            named.stream().filter(generated::isRandom).findFirst().ifPresent(name -> {
                throw new InputException(name + " is random, and quadrature needs a function of the parameter;"
                        + " leave out the sampler to simulate NUTS, or ask about the parameter");
            });
            if (!named.isEmpty()) recording = generated.block.first;
        }
        ExpressionGraph graph = new ExpressionGraph();
        Expansion expansion = new Expansion(recording.tape(), graph, new Expansion.Listener() {});
        Sources sources = new Sources(recording.tape());
        boolean solves = recording.tape().hasProcedure();
        Map<String, Node> outputs = new LinkedHashMap<>();
        for (int k = 0; k < recording.outputs().size(); k++) {
            String name = recording.outputs().get(k);
            int slot = recording.slots().get(k);
            if (solves && mentioned.contains(GeneratedQuantities.variable(name)) && sources.isSolved(slot))
                return evaluated(model, formula, mentioned);
            outputs.put(name, expansion.of(slot));
        }
        return Stan.observable(formula, graph, outputs, Support.LINE);
    }

    /** What a solver gives cannot be written out, so it is a black box, whose jumps are not known. */
    private static Observable evaluated(StanModel model, String formula, Set<String> mentioned) {
        GeneratedQuantities all = model.generated();
        GeneratedQuantities generated = all.only(all.names().stream()
                .filter(name -> mentioned.contains(GeneratedQuantities.variable(name)))
                .toList());
        ToDoubleFunction<double[]> function = Formula.function(
                formula,
                Stream.concat(model.outputs().stream(), generated.names().stream())
                        .toList());
        Model.Evaluator evaluator = model.evaluator(1);
        double[][] outputs = new double[model.outputs().size()][1];
        double[][] values = new double[generated.names().size()][1];
        double[][] rows = Stream.concat(Stream.of(outputs), Stream.of(values)).toArray(double[][]::new);
        DoubleUnaryOperator ofCoordinate = x -> {
            double[][] point = {{x}};
            evaluator.constrain(1, point, outputs);
            generated.fill(1, generated.inputs(1, point, lane -> 0), values);
            return function.applyAsDouble(Lanes.column(rows, 0));
        };
        return new Observable(
                formula.strip(), ofCoordinate, Observable.of(ofCoordinate).landmarks());
    }
}
