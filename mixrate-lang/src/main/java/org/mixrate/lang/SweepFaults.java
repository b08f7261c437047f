package org.mixrate.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.lower.Requirement;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.tape.PointValues;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;

/** Words a failed step of a .chain file: the statement, the values at fault, and the state. Not thread-safe. */
final class SweepFaults {
    private static final int MOST_SHOWN = 12;

    private final StanProgram program;
    private @Nullable PointValues values;
    private int depth;

    SweepFaults(StanProgram program) {
        this.program = program;
    }

    /** The point is the state and then the scores. Empty if the step does not fail, or only overflows. */
    Optional<String> at(double[] point) {
        Optional<TapeEvaluator.Failure> failure = new TapeEvaluator(program.outputs, 1, false).failure(point);
        int needed = failure.map(TapeEvaluator.Failure::depth).orElse(0);
        Recording recording = program.recording(needed);
        if (values == null || needed != depth) values = new PointValues(recording.graph(), recording.tape());
        depth = needed;
        values.run(point);
        Step step = new Step(program, recording, values, DoubleList.boxed(point));
        return failure.isPresent() ? Optional.of(step.failed(failure.get())) : step.undefined(recording.slots());
    }

    /** The same, if the step fails in a way that refuses the program. */
    Optional<String> refusal(double[] point) {
        return new TapeEvaluator(program.outputs, 1, false)
                .failure(point)
                .filter(failure -> Matrices.isFinite(point)
                        && program.recording(failure.depth()).tape().refusesAt(failure.call()))
                .flatMap(failure -> at(point));
    }

    private record Step(StanProgram program, Recording recording, PointValues values, List<Double> point) {
        String failed(TapeEvaluator.Failure failure) {
            String cause = failure.cause();
            Integer index = recording.indices().get(failure.call());
            if (index != null)
                return message(failure.place(), cause + ": it is " + Numbers.text(values.value(index)), "");
            for (Recording.Draw draw : recording.draws()) {
                if (failure.call() > draw.start() && failure.call() <= draw.slot()) return impossible(draw, cause);
            }
            if (failure.call() <= recording.outputCalls()) return message(failure.place(), cause, "");
            return undefined(recording.slots()).orElseGet(() -> message(failure.place(), cause + outside(), ""));
        }

        private String impossible(Recording.Draw draw, String cause) {
            List<String> named = new ArrayList<>();
            List<Double> given = new ArrayList<>();
            for (Tensor parameter : draw.parameters()) {
                double value = parameter.isData() ? parameter.number(0) : values.value(parameter.slot(0));
                given.add(value);
                named.add(draw.law().parameter(given.size()) + " = " + Numbers.text(value));
            }
            List<Recording.Draw> alike = recording.draws().stream()
                    .filter(other -> other.place() == draw.place())
                    .toList();
            String which = alike.size() == 1 ? "it" : "draw " + (alike.indexOf(draw) + 1) + " of " + alike.size();
            boolean rounded = draw.law().name().equals("uniform")
                    && given.get(0).equals(given.get(1))
                    && (given.get(0) == 0 || given.get(0) == 1);
            String words = cause + ", but " + which + " has " + String.join(", ", named);
            return message(draw.place(), words, rounded ? Requirement.INVERTED_PHI : "");
        }

        /** The first coordinate that lands outside its bounds. */
        private String outside() {
            for (int k = 0; k < recording.slots().size(); k++) {
                double next = values.value(recording.slots().get(k));
                if (!(next >= recording.supports().get(k).lower()
                        && next <= recording.supports().get(k).upper()))
                    return ", but the step moves " + recording.coordinates().get(k) + " to " + Numbers.text(next);
            }
            return "";
        }

        Optional<String> undefined(List<Integer> slots) {
            return slots.stream()
                    .filter(slot -> !Double.isFinite(values.value(slot)))
                    .findFirst()
                    .flatMap(values::origin)
                    .map(origin -> {
                        Op op = origin.operation().op();
                        String name = op == Op.INV_PHI ? "inv_Phi" : op.name().toLowerCase(Locale.ROOT);
                        String arguments = origin.arguments().stream()
                                .map(Numbers::text)
                                .collect(Collectors.joining(op == Op.DIV ? " / " : ", "));
                        String cause =
                                "the update computes " + (op == Op.DIV ? arguments : name + "(" + arguments + ")")
                                        + ", which is " + (Double.isNaN(origin.value()) ? "not a number" : "infinite");
                        return message(origin.place(), cause, op == Op.INV_PHI ? Requirement.INVERTED_PHI : "");
                    });
        }

        private String message(int place, String cause, String advice) {
            Source source = program.source();
            return cause + ", in '" + source.excerpt(source.statementAt(place)) + "' (" + source.place(place) + ")"
                    + program.missing(cause) + ", at the state " + state() + (advice.isEmpty() ? "" : ". " + advice);
        }

        private String state() {
            List<String> names = recording.coordinates();
            List<String> shown = new ArrayList<>();
            for (int k = 0; k < Math.min(names.size(), MOST_SHOWN); k++)
                shown.add(names.get(k) + " = " + Numbers.text(point.get(k), 4));
            return String.join(", ", shown)
                    + (names.size() > MOST_SHOWN ? " and " + (names.size() - MOST_SHOWN) + " more" : "");
        }
    }
}
