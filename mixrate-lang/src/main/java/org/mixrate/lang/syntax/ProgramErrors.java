package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** Says what was probably meant where the parsing of a file stopped. */
final class ProgramErrors extends SyntaxErrors {
    private static final Set<String> FOREIGN_TYPES = Set.of("double", "float", "integer", "bool");

    ProgramErrors(Source source, List<Token> tokens, RecognitionException mismatch) {
        super(source, tokens, mismatch, false);
    }

    @Override
    InputException explain() {
        int index = found.getTokenIndex();
        for (int i = 0; i <= index; i++) {
            InputException unsupported = unsupported(i);
            if (unsupported != null) return unsupported;
        }
        String text = found.getText();
        Token previous = tokens.get(Math.max(0, index - 1));
        refuseForeignSpelling();
        if (found.getType() == StanParser.OTHER) return meaningless();
        if (found.getType() == Token.EOF) return error(found, "the program ends too soon", "Add the missing '}'.");
        int rule = mismatch.getCtx().getRuleIndex();
        if (rule == StanParser.RULE_program || (rule == StanParser.RULE_block && !expects("'}'"))) {
            return error(
                    found,
                    "'" + text + "' stands outside any block",
                    "Check the braces before it. The blocks are " + String.join(", ", ProgramBuilder.BLOCKS) + ".");
        }
        if (FOREIGN_TYPES.contains(previous.getText())) {
            return error(previous, "'" + previous.getText() + "' is not a type", "Write real or int.");
        }
        if (rule == StanParser.RULE_law && expects("'['") && !previous.getText().equals("T")) {
            return source.error(
                    tokens.get(index - 2).getStopIndex() + 1, "a ';' is missing", "End each statement with ';'.");
        }
        if (found.getLine() > previous.getLine() || text.equals("}")) {
            if (expects("';'") && !expects("'if'")) {
                return source.error(previous.getStopIndex() + 1, "a ';' is missing", "End each statement with ';'.");
            }
        }
        return error(found, "'" + text + "' cannot stand here", expectation());
    }

    private @Nullable InputException unsupported(int i) {
        Token token = tokens.get(i);
        String next = i + 1 < tokens.size() ? tokens.get(i + 1).getText() : "";

        if (!token.getText().equals("#")) return null;
        return next.equals("include")
                ? error(
                        token,
                        "this '#include' cannot be followed",
                        "It needs the name of a file, and a program that is given as text reads no other file.")
                : error(token, "'#' does not start a comment in Stan 2.39", "Write //.");
    }

    private String expectation() {
        if (expects("'if'")) return "A statement or a '}' is due.";
        if (mismatch.getExpectedTokens().contains(StanParser.REAL)) return "A value is missing before it.";
        for (String sign : List.of("';'", "')'", "']'", "'>'", "'('", "'='", "','", "':'", "'in'")) {
            if (expects(sign)) return "Is a " + sign + " or an operator missing before it?";
        }
        return mismatch.getExpectedTokens().contains(StanParser.TYPE)
                ? "A type is due, such as real or vector."
                : "A name is due, and it cannot be one of Stan's own words.";
    }
}
