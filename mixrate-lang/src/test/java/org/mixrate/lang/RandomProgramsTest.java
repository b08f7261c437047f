package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Model;

/** Random nests of branches, loops and jumps on the parameters, against a plain run of each lane in dual numbers. */
class RandomProgramsTest {
    private static final int VARIABLES = 3;
    private static final int LANES = 24;

    /** A value and its derivative along one direction. */
    private record Dual(double value, double slope) {}

    private static final class State {
        final Dual[] v = new Dual[VARIABLES];
        Dual target = new Dual(0, 0);
    }

    private enum Flow {
        ON,
        BREAK,
        CONTINUE,
        RETURN,
        REJECT
    }

    /** Stan text, and what it does. */
    private record Code<T>(String text, Function<State, T> run) {}

    private final SplittableRandom random = new SplittableRandom(Long.getLong("seed", 1));
    private int counters;

    @Test
    void everyLaneFollowsItsOwnPath() {
        int rejected = 0;
        for (int trial = 0; trial < Integer.getInteger("trials", 300); trial++) {
            Code<Flow> body = block(3, false);
            Model model =
                    Stan.model("functions { real f_lp(vector x) { vector[3] v = x; " + body.text + " return v[1]; } }"
                            + " parameters { vector[3] x; } model { real r = f_lp(x); target += r * r; }");
            double[][] x = new double[VARIABLES][];
            for (int k = 0; k < VARIABLES; k++)
                x[k] = random.doubles(LANES, -1, 1).toArray();
            Batch batch = Batch.of(model, x);
            for (int lane = 0; lane < LANES; lane++) {
                State state = new State();
                double slope = 0;
                for (int k = 0; k < VARIABLES; k++) {
                    state.v[k] = new Dual(x[k][lane], k + 1);
                    slope += (k + 1) * batch.gradient()[k][lane];
                }
                Flow flow = body.run.apply(state);
                if (flow == Flow.REJECT) {
                    assertThat(batch.logDensity()[lane]).as(body.text).isEqualTo(Double.NEGATIVE_INFINITY);
                    rejected++;
                    continue;
                }
                Dual result = state.v[flow == Flow.RETURN ? 1 : 0];
                Dual target = plus(state.target, times(result, result));
                assertThat(batch.logDensity()[lane])
                        .as(body.text)
                        .isCloseTo(target.value, within(1e-9 * (1 + Math.abs(target.value))));
                assertThat(slope).as(body.text).isCloseTo(target.slope, within(1e-8 * (1 + Math.abs(target.slope))));
            }
        }
        assertThat(rejected).isPositive();
    }

    private Code<Flow> block(int depth, boolean inLoop) {
        List<Code<Flow>> statements = new ArrayList<>();
        for (int count = random.nextInt(1, 4); count > 0; count--) statements.add(statement(depth, inLoop));
        return new Code<>(
                "{ " + String.join(" ", statements.stream().map(Code::text).toList()) + " }", state -> {
                    for (Code<Flow> statement : statements) {
                        Flow flow = statement.run.apply(state);
                        if (flow != Flow.ON) return flow;
                    }
                    return Flow.ON;
                });
    }

    private Code<Flow> statement(int depth, boolean inLoop) {
        Code<Dual> value = expression(2);
        int k = random.nextInt(VARIABLES);
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 ->
                new Code<>("v[" + (k + 1) + "] = sin(" + value.text + ");", state -> {
                    state.v[k] = sine(value.run.apply(state));
                    return Flow.ON;
                });
            case 1 ->
                new Code<>("target += " + value.text + ";", state -> {
                    state.target = plus(state.target, value.run.apply(state));
                    return Flow.ON;
                });
            case 2 -> {
                Code<Boolean> test = condition(1);
                yield new Code<>("v[1 + (" + test.text + ")] = sin(" + value.text + ");", state -> {
                    state.v[test.run.apply(state) ? 1 : 0] = sine(value.run.apply(state));
                    return Flow.ON;
                });
            }
            case 3 -> jump(inLoop);
            case 4, 5 -> {
                Code<Boolean> test = condition(1);
                Code<Flow> then = block(depth - 1, inLoop);
                Code<Flow> otherwise = block(depth - 1, inLoop);
                yield new Code<>(
                        "if (" + test.text + ") " + then.text + " else " + otherwise.text,
                        state -> (test.run.apply(state) ? then : otherwise).run.apply(state));
            }
            default -> loop(depth, random.nextBoolean() ? condition(1) : null);
        };
    }

    private Code<Flow> jump(boolean inLoop) {
        int kind = random.nextInt(inLoop ? 7 : 3);
        Flow flow = kind == 0 ? Flow.REJECT : kind < 3 ? Flow.RETURN : kind < 5 ? Flow.BREAK : Flow.CONTINUE;
        String word = Arrays.asList("reject(\"no\")", "return v[2]", "break", "continue")
                .get((kind + 1) / 2);
        Code<Boolean> test = condition(1);
        return new Code<>("if (" + test.text + ") " + word + ";", state -> test.run.apply(state) ? flow : Flow.ON);
    }

    /** Of three passes, unless the test ends it sooner. */
    private Code<Flow> loop(int depth, Code<Boolean> test) {
        String i = "i" + counters++;
        Code<Flow> body = block(depth - 1, true);
        String text = test == null
                ? "for (" + i + " in 1:3) " + body.text
                : "int " + i + " = 0; while (" + i + " < 3 && (" + test.text + ")) { " + i + " += 1; " + body.text
                        + " }";
        return new Code<>(text, state -> {
            for (int pass = 0; pass < 3 && (test == null || test.run.apply(state)); pass++) {
                Flow flow = body.run.apply(state);
                if (flow == Flow.BREAK) break;
                if (flow == Flow.RETURN || flow == Flow.REJECT) return flow;
            }
            return Flow.ON;
        });
    }

    private Code<Boolean> condition(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            Code<Boolean> a = condition(0);
            Code<Boolean> b = condition(0);
            return random.nextBoolean()
                    ? new Code<>(a.text + " && " + b.text, state -> a.run.apply(state) && b.run.apply(state))
                    : new Code<>(a.text + " || " + b.text, state -> a.run.apply(state) || b.run.apply(state));
        }
        Code<Dual> value = expression(depth);
        double level = random.nextDouble(-0.5, 0.5);
        return new Code<>(value.text + " > " + level, state -> value.run.apply(state).value > level);
    }

    private Code<Dual> expression(int depth) {
        int k = random.nextInt(VARIABLES);
        Code<Dual> variable = new Code<>("v[" + (k + 1) + "]", state -> state.v[k]);
        if (depth == 0) return variable;
        Code<Dual> a = expression(depth - 1);
        return switch (random.nextInt(4)) {
            case 0 ->
                new Code<>("(" + a.text + " + " + variable.text + ")", state -> plus(a.run.apply(state), state.v[k]));
            case 1 -> new Code<>(a.text + " * " + variable.text, state -> times(a.run.apply(state), state.v[k]));
            // The arm not taken is NaN.
            case 2 ->
                new Code<>("(" + variable.text + " > 0 ? sqrt(" + variable.text + ") : " + a.text + ")", state -> {
                    double root = Math.sqrt(state.v[k].value);
                    return state.v[k].value > 0 ? new Dual(root, state.v[k].slope / (2 * root)) : a.run.apply(state);
                });
            default -> a;
        };
    }

    private static Dual plus(Dual a, Dual b) {
        return new Dual(a.value + b.value, a.slope + b.slope);
    }

    private static Dual times(Dual a, Dual b) {
        return new Dual(a.value * b.value, a.slope * b.value + a.value * b.slope);
    }

    private static Dual sine(Dual a) {
        return new Dual(Math.sin(a.value), Math.cos(a.value) * a.slope);
    }
}
