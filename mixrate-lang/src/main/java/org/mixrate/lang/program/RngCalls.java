package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.value.Kind;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Table;
import org.mixrate.lang.value.Value;

/** The random draws of an update. Each is its quantile at a new input, a standard normal score. */
final class RngCalls {

    final List<Recording.Draw> made = new ArrayList<>();

    private final Run run;

    RngCalls(Run run) {
        this.run = run;
    }

    /** With lists among the parameters it gives an array. Null if the distribution takes no such arguments. */
    @Nullable
    Value draw(String name, List<Value> arguments) {
        if (!run.block.equals("update")) {
            throw Refusal.mistake(
                    name + " is not supported in the block '" + run.block + "'",
                    "A density cannot rest on random numbers here. Put them in the data file.");
        }
        if (run.loops.isOpenEnded()) {
            throw Refusal.mistake(
                    name + " stands in a loop whose length depends on the state or on draws",
                    "An update makes a fixed number of draws. Loop to a fixed bound, with a break or an if inside.");
        }
        Builtin law = Builtin.law(Densities.stem(name));
        if (law == null || law.arity() != arguments.size() + 1) return null;
        List<Table> parameters = run.expressions.tables(arguments);
        Shape scalar = law.isDiscrete() ? Shape.INT : Shape.REAL;
        Shape shape = Densities.common(law, parameters).with(law.isDiscrete() ? Kind.INT : Kind.REAL);
        List<Table> draws = new ArrayList<>();
        for (int i = 0; i < shape.size(); i++) {
            List<Table> elements = Table.elementsAt(parameters, i); elements.add(0, Table.of(0));
            int start = run.recorder.tape().size();
            run.calls.checkLimits(law, elements, 1);
            elements.set(0, Table.of(Shape.REAL, 0, run.recorder.input()));
            Table draw = run.elementwise.settle(run.elementwise.map(law.quantile(), scalar, elements));
            made.add(new Recording.Draw(
                    law, elements.subList(1, elements.size()), start, draw.slot(0), run.recorder.place()));
            draws.add(draw);
        }
        return Table.joining(shape, draws);
    }
}
