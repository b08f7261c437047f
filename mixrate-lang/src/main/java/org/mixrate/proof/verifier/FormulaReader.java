package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Syntax;
import org.mixrate.proof.verifier.Term.Kind;

/** Turns the syntax tree of a text into the term that it denotes (section 2). What it does not know, it refuses. */
final class FormulaReader {
    private static final int LONGEST_TEXT = 10_000;
    private static final Pattern NUMBER = Pattern.compile("[0-9_.]+([eE][+-]?[0-9]+)?");

    /** Functions of the arguments a to d, by name and number of arguments. Where one takes log(c), c must be positive. */
    private static final Map<String, String> DEFINITIONS = Map.ofEntries(
            Map.entry("e/0", "exp(1)"),
            Map.entry("sqrt2/0", "sqrt(2)"),
            Map.entry("sqrt/1", "a^0.5"),
            Map.entry("square/1", "a^2"),
            Map.entry("pow/2", "a^b"),
            Map.entry("inv/1", "1 / a"),
            Map.entry("inv_sqrt/1", "a^-0.5"),
            Map.entry("inv_square/1", "a^-2"),
            Map.entry("hypot/2", "sqrt(a^2 + b^2)"),
            Map.entry("fma/3", "a * b + c"),
            Map.entry("fabs/1", "abs(a)"),
            Map.entry("fmax/2", "(a + b + abs(a - b)) / 2"),
            Map.entry("fmin/2", "(a + b - abs(a - b)) / 2"),
            Map.entry("exp2/1", "2^a"),
            Map.entry("expm1/1", "exp(a) - 1"),
            Map.entry("log2/1", "log(a) / log(2)"),
            Map.entry("log10/1", "log(a) / log(10)"),
            Map.entry("log1p/1", "log(1 + a)"),
            Map.entry("log1m/1", "log(1 - a)"),
            Map.entry("sinh/1", "(exp(a) - exp(-a)) / 2"),
            Map.entry("cosh/1", "(exp(a) + exp(-a)) / 2"),
            Map.entry("tanh/1", "2 * inv_logit(2 * a) - 1"),
            Map.entry("log_inv_logit/1", "-log1p_exp(-a)"),
            Map.entry("log1m_inv_logit/1", "-log1p_exp(a)"),
            Map.entry("log_sum_exp/2", "log(exp(a) + exp(b))"),
            Map.entry("log_mix/3", "log_sum_exp(log(a) + b, log(1 - a) + c)"),
            Map.entry("Phi/1", "exp(std_normal_lcdf(a))"),
            Map.entry("std_normal_lccdf/1", "std_normal_lcdf(-a)"),
            Map.entry("erf/1", "2 * Phi(sqrt2() * a) - 1"),
            Map.entry("erfc/1", "2 * Phi(-sqrt2() * a)"),
            Map.entry("std_normal_lpdf/1", "normal_lpdf(a | 0, 1)"),
            Map.entry("normal_lpdf/3", "-log(2 * pi()) / 2 - log(c) - ((a - b) / c)^2 / 2"),
            Map.entry("skew_normal_lpdf/4", "log(2) + normal_lpdf(a | b, c) + std_normal_lcdf(d * (a - b) / c)"),
            Map.entry(
                    "exp_mod_normal_lpdf/4",
                    "log(d) + d * (b - a) + exp(2 * log(c)) * d^2 / 2 + std_normal_lcdf((a - b) / c - d * c)"),
            Map.entry("logistic_lpdf/3", "-log(c) + (a - b) / c - 2 * log1p_exp((a - b) / c)"),
            Map.entry("double_exponential_lpdf/3", "-log(2) - log(c) - abs(a - b) / c"),
            Map.entry("cauchy_lpdf/3", "-log(pi()) - log(c) - log(1 + ((a - b) / c)^2)"));

    private static final Map<String, Kind> PRIMITIVES = Map.of(
            "exp/1", Kind.EXP,
            "sin/1", Kind.SIN,
            "cos/1", Kind.COS,
            "atan/1", Kind.ATAN,
            "abs/1", Kind.ABS,
            "inv_logit/1", Kind.LOGISTIC,
            "log1p_exp/1", Kind.SOFTPLUS,
            "std_normal_lcdf/1", Kind.LOG_PHI);

    private final Algebra algebra;
    private final Source source;
    private final Map<String, Term> variables;
    private boolean mayDraw;

    FormulaReader(Algebra algebra, String text, Map<String, Term> variables) {
        Refusals.limit(text.length(), LONGEST_TEXT, "characters in a formula");
        this.algebra = algebra;
        this.source = new Source(text);
        this.variables = new HashMap<>(variables);
    }

    Expr tree() {
        return Syntax.expression(source);
    }

    Term formula() {
        return term(tree());
    }

    /** The log density at x of a named distribution, whose parameters are constants. */
    Term distribution(Term x) {
        if (!(tree() instanceof Expr.Call call) || call.bar()) throw Refusals.notCovered("this kind of target");
        List<Term> arguments = new ArrayList<>(List.of(x));
        for (Expr argument : call.arguments()) arguments.add(term(argument));
        return call(call.name() + "_lpdf", arguments);
    }

    /** The value of x after the statements of an update. */
    Term update() {
        mayDraw = true;
        for (Statement statement : Syntax.statements(source)) {
            if (statement instanceof Statement.Declaration real
                    && real.type().element().equals("real")
                    && real.type().arraySizes().isEmpty()
                    && real.type().sizes().isEmpty()
                    && real.type().bounds().isEmpty()
                    && !variables.containsKey(real.name().name())) {
                if (real.value() != null) variables.put(real.name().name(), term(real.value()));
            } else if (statement instanceof Statement.Assignment assignment
                    && assignment.indices().isEmpty()) {
                variables.put(assignment.name().name(), term(assignment.value()));
            } else if (!(statement instanceof Statement.Block empty
                    && empty.statements().isEmpty())) {
                throw Refusals.notCovered("statements other than assignments and declarations of reals");
            }
        }
        return variable("x");
    }

    Term term(Expr expr) {
        if (expr instanceof Expr.Literal literal) return algebra.constant(number(literal));
        if (expr instanceof Expr.Name name) return variable(name.name());
        if (expr instanceof Expr.Prefix prefix && prefix.operator().equals("+")) return term(prefix.operand());
        if (expr instanceof Expr.Prefix prefix && prefix.operator().equals("-"))
            return algebra.negate(term(prefix.operand()));
        if (expr instanceof Expr.Call call) {
            List<Term> arguments = new ArrayList<>();
            for (Expr argument : call.arguments()) arguments.add(term(argument));
            return call(call.name().replace("_lupdf", "_lpdf"), arguments);
        }
        if (!(expr instanceof Expr.Infix infix)) throw Refusals.notCovered("conditions and containers");
        Term left = term(infix.operands().get(0));
        for (int i = 0; i < infix.operators().size(); i++) {
            Term right = term(infix.operands().get(i + 1));
            String operator = infix.operators().get(i);
            left = switch (operator) {
                case "+" -> algebra.plus(left, right);
                case "-" -> algebra.minus(left, right);
                case "*" -> algebra.times(left, right);
                case "/" -> algebra.times(left, algebra.power(right, -1));
                case "^" -> algebra.power(left, right);
                default -> throw Refusals.notCovered("the operator " + operator);
            };
        }
        return left;
    }

    private Term variable(String name) {
        Term value = variables.get(name);
        if (value == null) throw Refusals.notCovered("the name " + name + ", which has no value");
        return value;
    }

    /** From its digits. The parser refuses a number beyond the range of doubles, so its 0 is a true 0. */
    private Range number(Expr.Literal literal) {
        if (literal.value() == 0) return Range.ZERO;
        String text = source.text();
        Matcher digits = NUMBER.matcher(text).region(text.offsetByCodePoints(0, literal.at()), text.length());
        if (!digits.lookingAt()) throw new IllegalStateException("a number is not where the parser put it");
        return Range.of(new BigDecimal(digits.group().replace("_", "")));
    }

    private Term call(String name, List<Term> arguments) {
        String signature = name + "/" + arguments.size();
        Kind primitive = PRIMITIVES.get(signature);
        if (primitive != null) return algebra.apply(primitive, arguments.get(0));
        String definition = DEFINITIONS.get(signature);
        if (definition != null) {
            Map<String, Term> bound = new HashMap<>();
            for (int i = 0; i < arguments.size(); i++) bound.put("abcd".substring(i, i + 1), arguments.get(i));
            return new FormulaReader(algebra, definition, bound).formula();
        }
        return switch (signature) {
            case "pi/0" -> algebra.constant(Range.PI);
            case "log/1" -> algebra.log(arguments.get(0));
            case "std_normal_rng/0" -> draw();
            case "normal_rng/2" -> {
                Algebra.require(arguments.get(1).positive, "the sd of the draw is positive");
                yield algebra.plus(arguments.get(0), algebra.times(arguments.get(1), draw()));
            }
            default -> throw Refusals.notCovered(name.replace("_lpdf", "") + " as it is used here");
        };
    }

    private Term draw() {
        if (!mayDraw) throw Refusals.notCovered("more than one draw in a step");
        mayDraw = false;
        return algebra.noise;
    }
}
