package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** Says what was probably meant where the parsing of statements stopped. */
final class StatementErrors extends SyntaxErrors {
    private static final Set<String> CONTAINERS = Set.of("vector", "row_vector", "matrix", "array", "complex");
    private static final Set<String> BLOCKS = Set.of("data", "parameters", "model", "functions", "update");
    private static final Set<String> BEFORE_STATEMENT = Set.of(";", "{", "}", ")", "else");
    private static final Set<String> ASSIGNMENTS = Set.of("=", "+=", "-=", "*=", "/=");
    static final String EXAMPLE = "Write statements, as in real y = normal_rng(x, 1); x = y / 2;";

    StatementErrors(Source source, List<Token> tokens, RecognitionException mismatch) {
        super(source, tokens, mismatch, false);
    }

    @Override
    InputException explain() {
        int rule = mismatch.getCtx().getRuleIndex();
        String text = found.getText();
        Token previous = tokens.get(Math.max(0, found.getTokenIndex() - 1));
        if (text.equals("~")) {
            return error(found, "an update draws with _rng, not with '~'", "Write it as in x = normal_rng(0, 1);");
        }
        if (found.getType() == StanParser.OTHER || text.equals("[")) return inStatement();
        if (rule == StanParser.RULE_declarator && found.getType() != StanParser.IDENTIFIER && isType(previous)) {
            return error(found, "a name is missing after '" + previous.getText() + "'", EXAMPLE);
        }
        if (rule == StanParser.RULE_loop) {
            return error(found, "a loop's head is malformed", "Write it as in for (i in 1:10) x = x / 2;");
        }
        if (rule == StanParser.RULE_choice && previous.getText().equals("if")) {
            return error(found, "a condition goes in round brackets", "Write it as in if (x > 0) x = -x; else x = 1;");
        }
        boolean between = Set.of(";", "{", "}", "else").contains(previous.getText()) || found.getTokenIndex() == 0;
        if (between || (rule == StanParser.RULE_statement && followsHead())) return misplaced();
        boolean nextStatement = found.getType() == StanParser.IDENTIFIER
                ? ASSIGNMENTS.contains(tokens.get(found.getTokenIndex() + 1).getText())
                : Set.of("real", "int", "if", "else", "for", "}").contains(text);
        if (nextStatement && isValueOr(previous, ")")) {
            return error(found, "a ';' is missing before '" + text + "'", "End each statement with ';'.");
        }
        return inStatement();
    }

    /** Whether a statement was due, rather than the end of one. */
    private boolean followsHead() {
        return mismatch.getExpectedTokens().contains(StanParser.IDENTIFIER);
    }

    private InputException misplaced() {
        String text = found.getText();
        if (found.getType() == Token.EOF) {
            return error(found, "the update ends too soon", "Add the missing statement or '}'.");
        }
        if (text.equals("}")) return error(found, "this '}' cannot stand here", "Check the braces before it.");
        if (text.equals("else")) {
            return error(found, "this 'else' has no 'if'", "Put braces around the statements between the two.");
        }
        return error(found, "a statement cannot start with '" + text + "'", EXAMPLE);
    }

    /** Refuses a word that starts a statement only in a program, or in another language. It may name a variable. */
    static void refuseProgramWords(Source source, List<Token> tokens) {
        for (int i = 0; i + 1 < tokens.size(); i++) {
            boolean starts =
                    i == 0 || BEFORE_STATEMENT.contains(tokens.get(i - 1).getText());
            if (!starts || ASSIGNMENTS.contains(tokens.get(i + 1).getText())) continue;
            InputException unsupported = unsupported(source, tokens.get(i));
            if (unsupported != null) throw unsupported;
        }
    }

    private static @Nullable InputException unsupported(Source source, Token word) {
        String text = word.getText();
        int at = word.getStartIndex();
        String cause = "Stan's '" + text + "' is not supported in an update";
        if (CONTAINERS.contains(text)) {
            return source.error(at, cause, "Variables are single numbers, real or int. A .chain file has containers.");
        }
        if (BLOCKS.contains(text)) return source.error(at, cause, "Give the statements alone. " + EXAMPLE);
        return switch (text) {
            case "while", "break", "continue" -> source.error(at, cause, "Use if, or for with constant bounds.");
            case "return", "print", "reject" ->
                source.error(at, cause, "The new state is the last value assigned to x.");
            case "double", "float", "var", "let" ->
                source.error(at, "'" + text + "' is not a type", "Write real or int.");
            default -> null;
        };
    }

    private static boolean isType(Token token) {
        return token.getText().equals("real") || token.getText().equals("int");
    }
}
