package org.mixrate.lang.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's parse tree into an {@link Expr}. */
final class TreeBuilder {

    private final Source source;
    /** The indices and transposes around what is being built. They are flat in the grammar, but nest in an {@link Expr}. */
    private int suffixes;

    TreeBuilder(Source source) {
        this.source = source;
    }

    /** The expressions directly under a rule. */
    List<Expr> children(ParserRuleContext rule) {
        List<Expr> children = new ArrayList<>();
        for (ParseTree child : rule.children) {
            if (child instanceof ParserRuleContext inner) children.add(build(inner));
        }
        return children;
    }

    Expr build(ParserRuleContext rule) {
        while (rule.getChildCount() == 1 && rule.getChild(0) instanceof ParserRuleContext only) rule = only;
        int at = rule.getStart().getStartIndex();
        if (rule instanceof StanParser.PrimaryContext primary) return primary(at, primary);
        if (rule instanceof StanParser.PostfixContext postfix) return postfix(at, postfix);
        List<Expr> parts = children(rule);
        return switch (rule.getRuleIndex()) {
            case StanParser.RULE_expression -> new Expr.Conditional(at, parts.get(0), parts.get(1), parts.get(2));
            case StanParser.RULE_unary -> new Expr.Prefix(at, rule.getStart().getText(), parts.get(0));
            case StanParser.RULE_argument -> setting(parts.get(0), parts.get(1));
            default -> infix(at, rule, parts);
        };
    }

    private Expr primary(int at, StanParser.PrimaryContext rule) {
        // A loop looks its names up in every pass, and equal names that are one object compare at once.
        String text = rule.getStart().getText().intern();
        int type = rule.getStart().getType();
        if (type == StanParser.INTEGER || type == StanParser.REAL) {
            return new Expr.Literal(at, number(at, text), type == StanParser.INTEGER);
        }
        if (type == StanParser.STRING) return new Expr.Text(at, text.substring(1, text.length() - 1));
        if (type == StanParser.TUPLE_OPEN) return new Expr.Call(at, Expr.TUPLE, children(rule), false);
        if (text.equals("(")) return build(rule.expression(0));
        if (type != StanParser.IDENTIFIER) return new Expr.Container(at, text.equals("{"), children(rule));
        if (rule.open == null) return new Expr.Name(at, text);
        StanParser.ArgumentsContext arguments = rule.arguments();
        if (arguments == null) return new Expr.Call(at, text, List.of(), false);
        return new Expr.Call(at, text, children(arguments), arguments.bar != null);
    }

    /** A transpose becomes a call. */
    private Expr postfix(int at, StanParser.PostfixContext rule) {
        int outer = suffixes;
        suffixes += rule.suffix().size();
        if (suffixes > Syntax.MOST_NESTING) throw Syntax.tooDeep(source, at);
        Expr result = build(rule.primary());
        for (StanParser.SuffixContext suffix : rule.suffix()) {
            if (suffix.MEMBER() != null) {
                result = member(result, Integer.parseInt(suffix.getText().substring(1)));
                continue;
            }
            List<Expr> indices = new ArrayList<>();
            for (StanParser.IndexContext index : suffix.index()) {
                Expr from = optional(index.from);
                indices.add(from != null && index.colon == null ? from : new Expr.Range(at, from, optional(index.to)));
            }
            result = indices.isEmpty()
                    ? new Expr.Call(at, "transpose", List.of(result), false)
                    : new Expr.Indexed(at, result, indices);
        }
        suffixes = outer;
        return result;
    }

    /** A member of a variable is a variable, and an array of tuples is a tuple of arrays: a[i].1 is a.1[i]. */
    private static Expr member(Expr of, int number) {
        if (of instanceof Expr.Name name) return new Expr.Name(of.at(), (name.name() + "." + number).intern());
        if (of instanceof Expr.Indexed indexed)
            return new Expr.Indexed(of.at(), member(indexed.container(), number), indexed.indices());
        return new Expr.Call(of.at(), Expr.MEMBER, List.of(of, new Expr.Literal(of.at(), number, true)), false);
    }

    @Nullable
    Expr optional(@Nullable ParserRuleContext rule) {
        return rule == null ? null : build(rule);
    }

    private double number(int at, String text) {
        double value = Double.parseDouble(text.replace("_", ""));
        if (Double.isInfinite(value) || (value == 0 && hasNonZeroDigit(text))) {
            throw source.error(at, "the number is out of range", "Sizes run from about 1e-323 to 1e308.");
        }
        return value;
    }

    private static boolean hasNonZeroDigit(String number) {
        for (int i = 0; i < number.length() && Character.toLowerCase(number.charAt(i)) != 'e'; i++) {
            if (number.charAt(i) >= '1' && number.charAt(i) <= '9') return true;
        }
        return false;
    }

    private Expr setting(Expr left, Expr value) {
        if (left instanceof Expr.Name name) return new Expr.Setting(left.at(), name.name(), value);
        throw source.error(left.at(), "only a name can stand before '='", "To compare, write ==.");
    }

    private Expr infix(int at, ParserRuleContext rule, List<Expr> operands) {
        List<String> operators = new ArrayList<>();
        for (int i = 1; i < rule.getChildCount(); i += 2)
            operators.add(rule.getChild(i).getText());
        if (rule.getRuleIndex() == StanParser.RULE_comparison && operators.size() > 1) {
            // Stan would compare the 0 or 1 of the first comparison, which nobody means.
            throw source.error(
                    operands.get(2).at(), "comparisons cannot be chained", "Join them with &&, as in 0 < x && x < 1.");
        }
        return new Expr.Infix(at, operands, operators);
    }
}
