package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** Says what was probably meant where the parsing of statements stopped. */
final class StatementErrors {
    private static final Set<String> CONTAINERS = Set.of("vector", "row_vector", "matrix", "array", "complex");
    private static final Set<String> BLOCKS = Set.of("data", "parameters", "model", "functions", "update");
    private static final String EXAMPLE = "Write statements, as in real y = normal_rng(x, 1); x = y / 2;";

    private final Source source;
    private final List<Token> tokens;
    private final RecognitionException mismatch;
    private final Token found;
    private final SyntaxErrors inExpression;

    StatementErrors(Source source, List<Token> tokens, RecognitionException mismatch) {
        this.source = source;
        this.tokens = tokens;
        this.mismatch = mismatch;
        this.found = mismatch.getOffendingToken();
        this.inExpression = new SyntaxErrors(source, tokens, mismatch, false);
    }

    InputException explain() {
        int rule = mismatch.getCtx().getRuleIndex();
        String text = found.getText();
        Token previous = tokens.get(Math.max(0, found.getTokenIndex() - 1));
        InputException unsupported = rule == StanParser.RULE_assignment ? unsupported(previous) : null;
        if (unsupported != null) return unsupported;
        if (text.equals("~")) {
            return error(found, "an update draws with _rng, not with '~'", "Write it as in x = normal_rng(0, 1);");
        }
        if (rule == StanParser.RULE_declarator && text.equals("<")) {
            return error(found, "a local variable takes no bounds", "Remove them. Those of x go in --support.");
        }
        if (text.equals("<") && rule == StanParser.RULE_assignment) {
            return error(found, "an assignment is written with '='", EXAMPLE);
        }
        if (found.getType() == StanParser.OTHER || text.equals("[")) return inExpression.inStatement();
        if (rule == StanParser.RULE_assignment) {
            return error(previous, "this statement assigns nothing", EXAMPLE);
        }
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
                ? tokens.get(found.getTokenIndex() + 1).getText().matches("[-+*/]?=")
                : Set.of("real", "int", "if", "else", "for", "}").contains(text);
        if (nextStatement && SyntaxErrors.isValueOr(previous, ")")) {
            return error(found, "a ';' is missing before '" + text + "'", "End each statement with ';'.");
        }
        return inExpression.inStatement();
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

    private @Nullable InputException unsupported(Token word) {
        String text = word.getText();
        String cause = "Stan's '" + text + "' is not supported in an update";
        if (CONTAINERS.contains(text)) return error(word, cause, "Variables are single numbers, real or int.");
        if (BLOCKS.contains(text)) return error(word, cause, "Give the statements alone. " + EXAMPLE);
        return switch (text) {
            case "while", "break", "continue" -> error(word, cause, "Use if, or for with constant bounds.");
            case "return", "print", "reject" -> error(word, cause, "The new state is the last value assigned to x.");
            case "double", "float", "var", "let" -> error(word, "'" + text + "' is not a type", "Write real or int.");
            default -> null;
        };
    }

    private static boolean isType(Token token) {
        return token.getText().equals("real") || token.getText().equals("int");
    }

    private InputException error(Token token, String cause, String mend) {
        return source.error(token.getStartIndex(), cause, mend);
    }
}
