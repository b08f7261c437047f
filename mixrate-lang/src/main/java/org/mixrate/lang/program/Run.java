package org.mixrate.lang.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Signs;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.tape.Recorder;
import org.mixrate.lang.value.Elementwise;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Steps;
import org.mixrate.lang.value.Table;
import org.mixrate.lang.value.Value;

/**
 * Runs statements symbolically, and holds the state that the parts of the interpreter share. It records what depends on
 * the parameters on a tape. {@link UpdateInterpreter} builds nodes instead, by overriding the first five methods.
 */
class Run {

    /** Thrown out of an expression when every path through it has failed. */
    static final class DeadEnd extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeadEnd() {
            super(null, null, false, false);
        }
    }

    final Graph graph = new Graph();
    final Recorder recorder = new Recorder(graph);
    final Steps steps = new Steps();
    final Elementwise elementwise = new Elementwise(graph, recorder, steps);
    final Operators operators = new Operators(elementwise);
    final Paths paths = new Paths(this);
    final Typing typing = new Typing(this);
    final Expressions expressions = new Expressions(this);
    final Statements statements = new Statements(this);
    final Loops loops = new Loops(this);
    final Assignments assignments = new Assignments(this);
    final Declarations declarations = new Declarations(this);
    final Calls calls = new Calls(this);
    final Densities densities = new Densities(this);
    final RngCalls draws = new RngCalls(this);
    final Functions functions;
    /** How deep the tape is: see {@link Loops#passes}. */
    final int depth;

    Scope scope = new Scope();
    /** The block that is running. */
    String block = "";
    /** What the library's complaints are about; empty while the user's own text runs. */
    String subject = "";

    /** Whether the library has written out a series, a continued fraction or an iteration in something that varies. */
    boolean hasExpansion;

    private final Map<String, Check> checks = new HashMap<>();
    private final Signs signs = new Signs();

    Run(ProgramText text, int depth) {
        this.depth = depth;
        functions = new Functions(this, text);
    }

    void execute(Statement statement) {
moveTo(statement.span().at());
steps.take(1);
try { statements.dispatch(statement); } catch (Refusal refusal) { contain(refusal); } catch (DeadEnd e) { paths.abandon(); } }

/** The value that a declaration or an assignment stores. */
Value operand(Expr expr) { return expressions.value(expr); }

/** The condition of an {@code if}, as 0 or 1. */
Table condition(Expr expr) { return expressions.condition(expr); }

/** The single number a where a condition is 1, and b where it is 0. */
Table select(Table condition, Table a, Table b) { return elementwise.apply(Paths.SELECT, Shape.REAL, condition, a, b); }

/** An element where paths meet, from its value on the path that arrives under this guard and on the earlier ones. */
Table phi(Guard guard, Table arriving, Table earlier) { return paths.select(guard.value(), arriving, earlier); }

boolean isInLibrary() {
        return !subject.isEmpty();
    }

    /** Whatever happens in the library is placed where the user called it. */
    void moveTo(int place) {
        if (!isInLibrary()) recorder.moveTo(place);
    }

    /** An {@code unnormalised} term that only some lanes add loses its constants, as in Stan. */
    void addToTarget(Value term, boolean unnormalised) {
        if (!block.equals("model") && !block.endsWith("parameters")) {
            throw Refusal.mistake(
                    "the block '" + block + "' has no target to add to",
                    block.equals("update")
                            ? "An update draws with _rng, as in x = normal_rng(0, 1);"
                            : "Move this to the model.");
        }
        Value.Total total = Operators.total(List.of(term), 1);
        for (int k = 0; k < total.parts().size(); k++) {
            elementwise.addToTarget(
                    paths.guarded(total.parts().get(k), 0),
                    total.weights().get(k),
                    unnormalised && paths.guard() != null);
        }
    }

    /** Rejects the lanes in which a margin is negative. Gives the position of an element of data that is, or −1. */
    int require(Value margin, boolean strict, String cause) {
        return demand(Penalty.REJECTION, margin, strict, cause);
    }

    int demand(Penalty penalty, Value margin, boolean strict, String cause) {
        if (margin instanceof Value.Pending pending
                && signs.isPositive(pending.template().node(), strict)) return -1;
        Table margins = elementwise.settle(margin);
        steps.move(margins.size());
        for (int i = 0; i < margins.size(); i++) {
            if (margins.slot(i) != 0) {
                Table guarded = elementwise.settle(paths.guarded(margins.element(i), 1));
                recorder.check(check(penalty, strict, cause), guarded.slot(0));
            } else if (!(strict ? margins.number(i) > 0 : margins.number(i) >= 0)) {
                return i;
            }
        }
        return -1;
    }

    /** Ends the path, and fails the lanes that took it. */
    void fail(Penalty penalty, String cause) {
        Table margin = elementwise.settle(paths.guarded(Table.literal(-1, false), 1));
        recorder.check(
                check(penalty, false, cause), margin.isData() ? recorder.constant(margin.number(0)) : margin.slot(0));
        paths.abandon();
    }

    /** A refusal that only some lanes may meet becomes theirs; any other goes on. */
    void contain(Refusal refusal) {
        if (paths.guard() == null || refusal.severity() == Refusal.Severity.MISTAKE) throw refusal;
        fail(refusal.severity() == Refusal.Severity.FAULT ? Penalty.ERROR : Penalty.REJECTION, refusal.reason());
    }

    private Check check(Penalty penalty, boolean strict, String cause) {
        Check check = checks.get(cause);
        if (check == null || check.penalty() != penalty || check.isStrict() != strict) {
            check = new Check(penalty, strict, cause);
            checks.put(cause, check);
        }
        return check;
    }
}
