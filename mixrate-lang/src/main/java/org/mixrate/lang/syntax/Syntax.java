package org.mixrate.lang.syntax;

import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses text, within limits that keep every later pass inside the stack. */
public final class Syntax {
    private static final int MOST_CHARACTERS = 200_000;
    private static final int MOST_NESTING = 100;

    private Syntax() {}

    public static Expr expression(Source source) {
        return parse(source, tokens(source), StanParser.RULE_formula).get(0);
    }

    /** The two sides of {@code head = body}. */
    public static List<Expr> definition(Source source) {
        return parse(source, tokens(source), StanParser.RULE_definition);
    }

    /** The two ends of {@code a,b} or {@code (a, b)}. */
    public static List<Expr> interval(Source source) {
        CommonTokenStream tokens = tokens(source);
        return parse(source, tokens, bracketed(tokens) ? StanParser.RULE_bracketedInterval : StanParser.RULE_interval);
    }

    public static List<Statement> statements(Source source) {
        CommonTokenStream tokens = tokens(source);
        try {
            return new StatementBuilder(source)
                    .all(new ShallowParser(source, tokens).update().statement());
        } catch (ParseCancellationException e) {
            if (!(e.getCause() instanceof RecognitionException mismatch)) throw e;
            throw new StatementErrors(source, tokens.getTokens(), mismatch).explain();
        }
    }

    private static CommonTokenStream tokens(Source source) {
        if (source.text().length() > MOST_CHARACTERS) {
            throw source.error(0, "the text is too long", "The limit is " + MOST_CHARACTERS + " characters.");
        }
        CommonTokenStream tokens = new CommonTokenStream(new StanLexer(CharStreams.fromString(source.text())));
        tokens.fill();
        return tokens;
    }

    /** Tells {@code (1, 2)} from {@code (1), 2}. */
    private static boolean bracketed(CommonTokenStream tokens) {
        int depth = 0;
        for (Token token : tokens.getTokens()) {
            String text = token.getText();
            if (text.equals("(") || text.equals("[")) depth++;
            if (text.equals(")")) depth--;
            if (depth <= 0) return false;
            if (depth == 1 && text.equals(",")) break;
        }
        return true;
    }

    private static List<Expr> parse(Source source, CommonTokenStream tokens, int rule) {
        StanParser parser = new ShallowParser(source, tokens);
        try {
            ParserRuleContext tree = switch (rule) {
                case StanParser.RULE_formula -> parser.formula();
                case StanParser.RULE_definition -> parser.definition();
                case StanParser.RULE_interval -> parser.interval();
                default -> parser.bracketedInterval();
            };
            return new TreeBuilder(source).children(tree);
        } catch (ParseCancellationException e) {
            if (!(e.getCause() instanceof RecognitionException mismatch)) throw e;
            boolean interval = rule == StanParser.RULE_interval || rule == StanParser.RULE_bracketedInterval;
            throw new SyntaxErrors(source, tokens.getTokens(), mismatch, interval).explain();
        }
    }

    /** Every cycle in the grammar passes through {@code statement}, {@code expression} or {@code unary}, so those are counted. */
    private static final class ShallowParser extends StanParser {
        private final Source source;
        private final int[] open = new int[ruleNames.length];

        ShallowParser(Source source, CommonTokenStream tokens) {
            super(tokens);
            this.source = source;
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            if (open[RULE_statement] + Math.max(open[RULE_expression], open[RULE_unary]) > MOST_NESTING + 1) {
                throw source.error(
                        getCurrentToken().getStartIndex(),
                        "the formula is nested too deeply",
                        "The limit is " + MOST_NESTING + " levels. A sum or product of any length is one level.");
            }
            open[rule]++;
            super.enterRule(context, state, rule);
        }

        @Override
        public void exitRule() {
            open[getContext().getRuleIndex()]--;
            super.exitRule();
        }
    }
}
