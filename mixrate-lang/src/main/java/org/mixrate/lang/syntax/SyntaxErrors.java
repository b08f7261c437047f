package org.mixrate.lang.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** Says what was probably meant where the parsing of an expression stopped. Subclasses do so for longer texts. */
class SyntaxErrors {
    private static final Set<String> STATEMENT_WORDS = Set.of(
            "if else for while return target real int vector row_vector matrix array data parameters model functions"
                    .split(" ", -1));
    private static final String ONE_EXPRESSION = "Write one expression, as in -x^2/2 or normal_lpdf(x | 0, 1).";

    final Source source;
    final List<Token> tokens;
    final RecognitionException mismatch;
    final Token found;
    private final boolean interval;

    SyntaxErrors(Source source, List<Token> tokens, RecognitionException mismatch, boolean interval) {
        this.source = source;
        this.tokens = tokens;
        this.mismatch = mismatch;
        this.found = mismatch.getOffendingToken();
        this.interval = interval;
    }

    InputException explain() {
        for (Token token : tokens.subList(0, found.getTokenIndex() + 1)) {
            String text = token.getText();
            if (STATEMENT_WORDS.contains(text)) {
                boolean choice = text.equals("if") || text.equals("else");
                return error(
                        token,
                        "Stan's '" + text + "' is not supported in a formula",
                        choice ? "Write a choice as condition ? a : b." : ONE_EXPRESSION);
            }
        }
        return explain(false);
    }

    /** For an expression that is part of a statement. */
    InputException inStatement() {
        return explain(true);
    }

    private InputException explain(boolean inStatement) {
        int index = found.getTokenIndex();
        Deque<Token> brackets = new ArrayDeque<>();
        for (Token token : tokens.subList(0, index)) {
            if (token.getText().equals("(")) brackets.push(token);
            if (token.getText().equals(")")) brackets.poll();
        }
        String text = found.getText();
        refuseForeignSpelling();
        if (interval && (expects("','") || text.equals(",") || text.equals(";") || tokens.size() == 1)) {
            return error(found, "a support is two ends with a comma between them", "Write it as in 0,inf or -1,1.");
        }
        boolean ends = inStatement && text.equals(";");
        if (ends && !brackets.isEmpty() && isValueOr(tokens.get(index - 1), ")")) return unclosed(brackets.element());
        String construct = ends ? null : construct(text);
        if (construct != null) {
            String advice = construct.startsWith("element") ? "Write " + text.substring(1) + "." : ONE_EXPRESSION;
            if (text.equals("[") || text.equals("{")) advice = "Values are single numbers. Group with round brackets.";
            return error(found, "Stan's " + construct + " ('" + text + "') is not supported in a formula", advice);
        }
        if (index == 0 && found.getType() == Token.EOF) {
            return error(
                    found, "there is nothing to read", "The text is empty. If it came from a shell, check the quotes.");
        }
        Token previous = index == 0 ? null : tokens.get(index - 1);
        if (previous != null && isValueOr(previous, ")") && isValueOr(found, "(")) return missingOperator(previous);
        return misplaced(previous, brackets.peek());
    }

    private InputException missingOperator(Token previous) {
        String left = previous.getText();
        String right = found.getText();
        String advice = "To multiply, write " + left + "*" + right + ".";
        if (previous.getType() == StanParser.IDENTIFIER && left.length() > 1) {
            advice = "A function's arguments go in brackets, as in " + left + "(" + right + "). " + advice;
        }
        return error(found, "an operator is missing before '" + right + "'", advice);
    }

    private InputException misplaced(@Nullable Token previous, @Nullable Token openBracket) {
        String text = found.getText();
        boolean ended = found.getType() == Token.EOF;
        String usage = usage(text);
        if (usage != null) return error(found, "'" + text + "' cannot stand here", usage);
        if (found.getType() == StanParser.OTHER) return meaningless();
        if (text.equals(")") && openBracket == null) {
            return error(found, "this ')' closes no bracket", "Remove it, or add the '(' that it belongs to.");
        }
        if (previous == null || !isValueOr(previous, ")")) {
            String place = ended ? "at the end" : "before '" + text + "'";
            return error(found, "a value is missing " + place, "Add a number, a name or a bracketed expression.");
        }
        if (expects("':'")) return error(found, "the '?' has no ':'", "Write a choice as condition ? a : b.");
        if (ended && openBracket != null) return unclosed(openBracket);
        if (ended) return error(found, "the closing bracket is missing", "Add it.");
        return error(
                found,
                "'" + text + "' cannot stand here",
                text.equals(",")
                        ? "Commas separate a function's arguments. Decimals take a point, as in 0.5."
                        : ONE_EXPRESSION);
    }

    private InputException unclosed(Token bracket) {
        return error(bracket, "this '(' is never closed", "Add the missing ')'.");
    }

    InputException meaningless() {
        String text = found.getText();
        String code = String.format(Locale.ROOT, "U+%04X", text.codePointAt(0));
        return error(
                found,
                "the character '" + text + "' (" + code + ") has no meaning",
                text.equals(".")
                        ? "Remove it; a function needs no prefix, so np.log(x) is log(x)."
                        : text.codePointAt(0) < 128 ? "Remove it." : "Remove it, or retype it in plain ASCII.");
    }

    boolean expects(String literal) {
        IntStream expected = IntStream.of(mismatch.getExpectedTokens().toArray());
        return expected.anyMatch(type -> literal.equals(StanParser.VOCABULARY.getLiteralName(type)));
    }

    static boolean isValueOr(Token token, String bracket) {
        return switch (token.getType()) {
            case StanParser.INTEGER, StanParser.REAL, StanParser.IDENTIFIER -> true;
            default -> token.getText().equals(bracket);
        };
    }

    void refuseForeignSpelling() {
        String replacement = replacement(found.getText());
        if (replacement != null)
            throw error(found, "'" + found.getText() + "' is not Stan's spelling", "Write " + replacement + ".");
    }

    private static @Nullable String replacement(String text) {
        return switch (text) {
            case "**" -> "^ for a power, as in x^2";
            case "−", "–", "—" -> "the ASCII minus sign, -";
            case "×", "·", "⋅" -> "*";
            case "÷" -> "/";
            case "²" -> "^2";
            case "³" -> "^3";
            case "π" -> "pi()";
            case "√" -> "sqrt(...)";
            case "∞" -> "inf";
            case "≤" -> "<=";
            case "≥" -> ">=";
            case "≠" -> "!=";
            case "&" -> "&&";
            default -> null;
        };
    }

    private static @Nullable String construct(String text) {
        return switch (text) {
            case "[" -> "indexing or vector syntax";
            case "{" -> "block or array syntax";
            case "'" -> "transpose";
            case ".*", "./", ".^" -> "element-wise operator";
            case "%", "%/%" -> "integer division or remainder";
            case "\\" -> "matrix division";
            case "~" -> "distribution statement";
            case ";" -> "statement syntax";
            case "+=", "-=", "*=", "/=" -> "compound assignment";
            default -> null;
        };
    }

    private static @Nullable String usage(String text) {
        return switch (text) {
            case "|" ->
                "Write abs(x) for |x|, and || for 'or'. One bar follows the variate, as in normal_lpdf(x | 0, 1).";
            case "=" -> "Give only the right-hand side of an equation. To compare, write ==, <= or >=.";
            case "!" -> "Write tgamma(n + 1) for a factorial.";
            default -> null;
        };
    }

    InputException error(Token token, String cause, String advice) {
        return source.error(token.getStartIndex(), cause, advice);
    }
}
