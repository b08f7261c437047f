package org.mixrate.lang.syntax;

import java.util.List;
import org.mixrate.math.Numbers;

/** Canonical text, with brackets wherever a reader might doubt the precedence. It parses back to the same value. */
public final class Printer {
    private static final int CONDITIONAL = 0;
    private static final int LOGIC = 1;
    private static final int COMPARISON = 2;
    private static final int SUM = 3;
    private static final int PRODUCT = 4;
    private static final int PREFIX = 5;
    private static final int POWER = 6;

    private final StringBuilder out = new StringBuilder();

    private Printer() {}

    public static String text(Expr expr) {
        Printer printer = new Printer();
        printer.print(expr);
        return printer.out.toString();
    }

    public static String text(List<Statement> statements) {
        Printer printer = new Printer();
        for (Statement statement : statements) printer.print(statement);
        return printer.out.toString().strip();
    }

    private void print(Statement statement) {
        if (statement instanceof Statement.Declaration declaration) {
            out.append(declaration.type().element())
                    .append(' ')
                    .append(declaration.name().name());
            if (declaration.value() != null) out.append(" = ").append(text(declaration.value()));
            out.append("; ");
        } else if (statement instanceof Statement.Assignment assignment) {
            out.append(assignment.name().name())
                    .append(" = ")
                    .append(text(assignment.value()))
                    .append("; ");
        } else if (statement instanceof Statement.Block block) {
            List<Statement> inner = block.statements();
            boolean bare = inner.size() == 1
                    && (inner.get(0) instanceof Statement.Assignment || inner.get(0) instanceof Statement.Block);
            if (!bare) out.append("{ ");
            for (Statement each : inner) print(each);
            if (!bare) out.append("} ");
        } else if (statement instanceof Statement.If choice) {
            out.append("if (").append(text(choice.condition())).append(") ");
            print(choice.then());
            if (choice.otherwise() instanceof Statement.Block block
                    && block.statements().isEmpty()) return;
            out.append("else ");
            print(choice.otherwise());
        } else if (statement instanceof Statement.For loop) {
            out.append("for (").append(loop.index().name()).append(" in ");
            out.append(text(loop.first())).append(':').append(text(loop.last())).append(") ");
            print(loop.body());
        }
    }

    private void print(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            boolean digits = literal.integer() && literal.value() <= Integer.MAX_VALUE;
            out.append(digits ? Integer.toString((int) literal.value()) : Numbers.text(literal.value()));
        } else if (expr instanceof Expr.Name name) {
            out.append(name.name());
        } else if (expr instanceof Expr.Prefix prefix) {
            out.append(prefix.operator());
            operand(prefix.operand(), POWER);
        } else if (expr instanceof Expr.Infix infix) {
            infix(infix);
        } else if (expr instanceof Expr.Conditional choice) {
            operand(choice.condition(), SUM);
            out.append(" ? ");
            operand(choice.then(), CONDITIONAL);
            out.append(" : ");
            print(choice.otherwise());
        } else if (expr instanceof Expr.Call call) {
            call(call);
        } else if (expr instanceof Expr.Setting setting) {
            out.append(setting.name()).append('=');
            print(setting.value());
        } else if (expr instanceof Expr.Indexed indexed) {
            operand(indexed.container(), POWER);
            list("[", indexed.indices(), "]");
        } else if (expr instanceof Expr.Range range) {
            if (range.from() != null) print(range.from());
            out.append(':');
            if (range.to() != null) print(range.to());
        } else if (expr instanceof Expr.Container container) {
            list(container.array() ? "{" : "[", container.elements(), container.array() ? "}" : "]");
        } else if (expr instanceof Expr.Text text) {
            out.append('"').append(text.text()).append('"');
        }
    }

    private void list(String open, List<Expr> elements, String close) {
        out.append(open);
        for (int i = 0; i < elements.size(); i++) {
            if (i > 0) out.append(", ");
            print(elements.get(i));
        }
        out.append(close);
    }

    private void infix(Expr.Infix infix) {
        int level = precedence(infix);
        List<String> operators = infix.operators();
        for (int i = 1; i < operators.size(); i++) {
            if (followsDivision(operators, i)) out.append('(');
        }
        operand(infix.operands().get(0), level);
        for (int i = 0; i < operators.size(); i++) {
            String operator = operators.get(i);
            if (i > 0 && followsDivision(operators, i)) out.append(')');
            out.append(level == POWER ? operator : " " + operator + " ");
            operand(infix.operands().get(i + 1), level);
        }
    }

    /** Many read 1 / 2 * x as 1 / (2x). */
    private static boolean followsDivision(List<String> operators, int i) {
        return operators.get(i).equals("*") && operators.get(i - 1).equals("/");
    }

    private void call(Expr.Call call) {
        out.append(call.name()).append('(');
        for (int i = 0; i < call.arguments().size(); i++) {
            if (i > 0) out.append(i == 1 && call.bar() ? " | " : ", ");
            print(call.arguments().get(i));
        }
        out.append(')');
    }

    /** Brackets the operand unless it binds more tightly than {@code level}. */
    private void operand(Expr operand, int level) {
        boolean brackets = precedence(operand) <= level;
        if (brackets) out.append('(');
        print(operand);
        if (brackets) out.append(')');
    }

    private static int precedence(Expr expr) {
        if (expr instanceof Expr.Conditional) return CONDITIONAL;
        if (expr instanceof Expr.Prefix) return PREFIX;
        if (!(expr instanceof Expr.Infix infix)) return Integer.MAX_VALUE;
        return switch (infix.operators().get(0)) {
            case "||", "&&" -> LOGIC;
            case "+", "-" -> SUM;
            case "*", "/", ".*", "./", "%", "%/%", "\\" -> PRODUCT;
            case "^", ".^" -> POWER;
            default -> COMPARISON;
        };
    }
}
