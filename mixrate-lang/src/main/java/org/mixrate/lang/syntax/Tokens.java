package org.mixrate.lang.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.mixrate.math.Numbers;

/** Splits text into tokens, and retypes those whose meaning depends on the kind of text. */
final class Tokens {
    private static final int MOST_CHARACTERS = 200_000;
    private static final int LONGEST_NAME = 200;
    private static final Set<String> PROGRAM_WORDS =
            Set.of("functions", "void", "array", "while", "break", "continue", "return", "profile", "tuple");
    private static final Set<String> PROGRAM_SIGNS =
            Set.of("[", "]", "'", "~", "%", "%/%", "\\", ".*", "./", ".^", ".*=", "./=");
    private static final Set<String> BEFORE_BLOCK = Set.of(")", ";", "{", "}", "else", "functions");

    private static final Set<String> OPENING = Set.of("(", "[", "{");
    private static final Set<String> CLOSING = Set.of(")", "]", "}");

    private Tokens() {}

    /** On the command line a program's words are plain names, and its signs have no meaning. */
    static CommonTokenStream ofFormula(Source source) {
        CommonTokenStream tokens = read(source);
        for (Token token : tokens.getTokens()) {
            if (token.getType() == StanParser.TYPE || PROGRAM_WORDS.contains(token.getText())) {
                retype(token, StanParser.IDENTIFIER);
            } else if (token.getType() == StanParser.STRING || PROGRAM_SIGNS.contains(token.getText())) {
                retype(token, StanParser.OTHER);
            }
        }
        return tokens;
    }

    static CommonTokenStream ofProgram(Source source, boolean library, boolean generating) {
        CommonTokenStream tokens = generating
                ? read(source)
                : withoutGeneratedQuantities(read(source).getTokens());
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            String text = token.getText();
            if (text.equals("{") && (i == 0 || !precedesBlock(tokens.get(i - 1)))) retype(token, StanParser.ARRAY_OPEN);
            if (library && text.equals("any")) retype(token, StanParser.TYPE);
            if (text.equals("profile") && !tokens.get(i + 1).getText().equals("("))
                retype(token, StanParser.IDENTIFIER);
        }
        markTuples(tokens.getTokens());
        return tokens;
    }

    /** A round bracket opens a tuple if it holds a comma and follows no name. A number such as .1 is a member if it touches a value. */
    private static void markTuples(List<Token> tokens) {
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 1; i < tokens.size(); i++) {
            String text = tokens.get(i).getText();
            if (OPENING.contains(text)) open.push(i);
            Integer opener = CLOSING.contains(text) ? open.poll() : null;
            // A statement may start with an array, as in {a, b} ~ normal(0, 1).
            if (opener != null
                    && text.equals("}")
                    && tokens.get(opener).getText().equals("{")
                    && tokens.get(i + 1).getText().equals("~")) retype(tokens.get(opener), StanParser.ARRAY_OPEN);
            if (text.equals(",")
                    && !open.isEmpty()
                    && tokens.get(open.element()).getText().equals("(")) {
                Token before = tokens.get(open.element() - 1);
                if (before.getType() != StanParser.IDENTIFIER
                        && !before.getText().equals("tuple")) retype(tokens.get(open.element()), StanParser.TUPLE_OPEN);
            }
            Token last = tokens.get(i - 1);
            boolean touches = last.getStopIndex() + 1 == tokens.get(i).getStartIndex()
                    && (last.getType() == StanParser.IDENTIFIER
                            || last.getType() == StanParser.MEMBER
                            || CLOSING.contains(last.getText()));
            if (touches && text.charAt(0) == '.' && text.matches("\\.\\d{1,4}"))
                retype(tokens.get(i), StanParser.MEMBER);
        }
    }

    /** Lets an interval stand in square brackets. */
    static void restoreOuterBrackets(CommonTokenStream tokens) {
        for (Token token : new Token[] {tokens.get(0), tokens.get(tokens.size() - 2)}) {
            if (token.getText().equals("[") || token.getText().equals("]")) {
                retype(token, read(new Source(token.getText())).get(0).getType());
            }
        }
    }

    /** Empties that block, which the density does not need and so may use any of Stan's syntax. */
    private static CommonTokenStream withoutGeneratedQuantities(List<Token> all) {
        List<Token> kept = new ArrayList<>();
        int depth = 0;
        boolean skipping = false;
        for (int i = 0; i < all.size(); i++) {
            Token token = all.get(i);
            if (token.getText().equals("}")) depth--;
            if (depth <= 0 || !skipping || token.getType() == Token.EOF) kept.add(token);
            if (token.getText().equals("{") && depth++ == 0) {
                skipping = i >= 2
                        && all.get(i - 2).getText().equals("generated")
                        && all.get(i - 1).getText().equals("quantities");
            }
        }
        CommonTokenStream tokens = new CommonTokenStream(new ListTokenSource(kept));
        tokens.fill();
        return tokens;
    }

    private static boolean precedesBlock(Token token) {
        if (token.getType() == StanParser.ARRAY_OPEN) return false;
        return token.getType() == StanParser.IDENTIFIER || BEFORE_BLOCK.contains(token.getText());
    }

    private static CommonTokenStream read(Source source) {
        if (source.text().length() > MOST_CHARACTERS) {
            throw source.error(
                    0, "the text is too long", "The limit is " + Numbers.count(MOST_CHARACTERS) + " characters.");
        }
        CommonTokenStream tokens = new CommonTokenStream(new StanLexer(CharStreams.fromString(source.text())));
        tokens.fill();
        for (Token token : tokens.getTokens()) {
            int at = token.getStartIndex();
            if (token.getType() == StanParser.OPEN_COMMENT)
                throw source.error(at, "this comment is never closed", "End it with */.");
            if (token.getType() == StanParser.IDENTIFIER && token.getStopIndex() - at >= LONGEST_NAME) {
                throw source.error(at, "this name is too long", "The limit is " + LONGEST_NAME + " characters.");
            }
        }
        return tokens;
    }

    private static void retype(Token token, int type) {
        ((CommonToken) token).setType(type);
    }
}
