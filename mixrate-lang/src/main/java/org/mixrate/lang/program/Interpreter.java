package org.mixrate.lang.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.SignAnalysis;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.tape.Recorder;
import org.mixrate.lang.value.Elementwise;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.StepCounter;
import org.mixrate.lang.value.Tensor;

/**
 * Runs statements symbolically, and holds the state that the parts of the interpreter share. Whatever depends on data
 * alone is computed at once, and the rest is recorded on a tape. {@link UpdateInterpreter} overrides the first five
 * methods to build the nodes of one formula instead.
 */
class Interpreter {

    /** Thrown out of an expression when every path through it has failed. */
    static final class DeadEnd extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeadEnd() {
            super(null, null, false, false);
        }
    }

    final ExpressionGraph graph = new ExpressionGraph();
    final Recorder recorder = new Recorder(graph);
    final StepCounter steps = new StepCounter();
    final Elementwise elementwise = new Elementwise(graph, recorder, steps);
    final Operators operators = new Operators(elementwise);
    final Predication paths = new Predication(this);
    final TypeInference typing = new TypeInference(this);
    final Expressions expressions = new Expressions(this);
    final Statements statements = new Statements(this);
    final LoopStatements loops = new LoopStatements(this);
    final Assignments assignments = new Assignments(this);
    final Declarations declarations = new Declarations(this);
    final CallDispatch calls = new CallDispatch(this);
    final Densities densities = new Densities(this);
    final RngCalls draws = new RngCalls(this);
    final DrawScores scores = new DrawScores(this);
    final Tuples tuples = new Tuples(this);
    final Procedures procedures = new Procedures(this);
    final DifferentialEquations equations = new DifferentialEquations(this);
    final FunctionCalls functions;
    final ProgramText text;
    /** How deep the tape is: see {@link LoopStatements#passes}. */
    final int depth;

    Scope scope = new Scope();
    /** The block that is running. */
    String block = "";
    /** The subject of the library's error messages; empty while the user's own text runs. */
    String subject = "";

    /** Whether the library has written out a series, a continued fraction or an iteration in something that varies. */
    boolean hasExpansion;

    /** For the call that checks an index, the slot of that index. */
    final Map<Integer, Integer> indices = new HashMap<>();

    private final Map<String, Check> checks = new HashMap<>();
    private final SignAnalysis signs = new SignAnalysis();

    /** The penalties that only reject a lane here. */
    Set<Penalty> softened = Set.of();

    /** How many solvers stand around this run. */
    int nesting;

    Interpreter(ProgramText text, int depth) {
        this.text = text;
        this.depth = depth;
        functions = new FunctionCalls(this, text);
    }

    void execute(Statement statement) {
        moveTo(statement.span().at());
        steps.take(1);
        try {
            statements.dispatch(statement);
        } catch (StanError error) {
            contain(error);
        } catch (DeadEnd e) {
            paths.abandon();
        }
    }

    /** The value that a declaration or an assignment stores. */
    StanValue operand(Expr expr) {
        return expressions.value(expr);
    }

    /** The condition of an {@code if}, as 0 or 1. */
    Tensor condition(Expr expr) {
        return expressions.condition(expr);
    }

    /** The single number a where a condition is 1, and b where it is 0. */
    Tensor select(Tensor condition, Tensor a, Tensor b) {
        draws.noteSelect(condition, a, b);
        return elementwise.apply(Predication.SELECT, Shape.REAL, condition, a, b);
    }

    /** An element where paths meet, from its value on the path that arrives under this guard and on the earlier ones. */
    Tensor phi(Guard guard, Tensor arriving, Tensor earlier) {
        return paths.select(guard.value(), arriving, earlier);
    }

    /** Sets it to run generated quantities, where no failure of a lane refuses the program. */
    void generate(DrawPlaces first, boolean last) {
        scores.generate(first);
        softened = last ? Set.of(Penalty.ERROR, Penalty.MORE_PASSES) : Set.of(Penalty.ERROR);
    }

    boolean isInLibrary() {
        return !subject.isEmpty();
    }

    /** Whatever happens in the library is placed where the user called it. */
    void moveTo(int place) {
        if (!isInLibrary()) recorder.moveTo(place);
    }

    /** An {@code unnormalised} term that only some lanes add loses its constants, as in Stan. */
    void addToTarget(StanValue term, boolean unnormalised) {
        if (!block.equals("model") && !block.endsWith("parameters")) {
            throw StanError.mistake(
                    "the block '" + block + "' has no target to add to",
                    block.equals("update")
                            ? "An update draws with _rng, as in x = normal_rng(0, 1);"
                            : "Move this to the model.");
        }
        StanValue.Total total = Operators.total(List.of(term), 1);
        for (int k = 0; k < total.parts().size(); k++) {
            elementwise.addToTarget(
                    paths.guarded(total.parts().get(k), 0),
                    total.weights().get(k),
                    unnormalised && paths.guard() != null);
        }
    }

    /** Rejects the lanes in which a margin is negative. Gives the position of an element of data that is, or −1. */
    int require(StanValue margin, boolean strict, String cause) {
        return demand(Penalty.REJECTION, margin, strict, cause);
    }

    int demand(Penalty penalty, StanValue margin, boolean strict, String cause) {
        if (margin instanceof StanValue.Pending pending
                && signs.isPositive(pending.template().node(), strict)) return -1;
        Tensor margins = elementwise.force(margin);
        steps.move(margins.size());
        for (int i = 0; i < margins.size(); i++) {
            if (margins.slot(i) != 0) {
                Tensor guarded = elementwise.force(paths.guarded(margins.element(i), 1));
                recorder.check(check(penalty, strict, cause), guarded.slot(0));
            } else if (!(strict ? margins.number(i) > 0 : margins.number(i) >= 0)) {
                return i;
            }
        }
        return -1;
    }

    /** Ends the path, and fails the lanes that took it. */
    void fail(Penalty penalty, String cause) {
        Tensor margin = elementwise.force(paths.guarded(Tensor.literal(-1, false), 1));
        recorder.check(
                check(penalty, false, cause), margin.isData() ? recorder.constant(margin.number(0)) : margin.slot(0));
        paths.abandon();
    }

    /**
     * Under a guard, an error that depends on the parameters fails only the lanes that reach it. Any other is rethrown.
     */
    void contain(StanError error) {
        if (paths.guard() == null || error.severity() == StanError.Severity.MISTAKE) throw error;
        fail(error.severity() == StanError.Severity.FAULT ? Penalty.ERROR : Penalty.REJECTION, error.reason());
    }

    private Check check(Penalty asked, boolean strict, String cause) {
        Penalty penalty = softened.contains(asked) ? Penalty.REJECTION : asked;
        Check check = checks.get(cause);
        if (check == null || check.penalty() != penalty || check.isStrict() != strict) {
            check = new Check(penalty, strict, cause);
            checks.put(cause, check);
        }
        return check;
    }
}
