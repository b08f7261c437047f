package org.mixrate.lang.syntax;

import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.mixrate.chain.InputException;

/** Parses text, within limits that keep every later pass inside the stack. */
public final class Syntax {
    static final int MOST_NESTING = 100;

    private Syntax() {}

    public static Expr expression(Source source) {
        return parse(source, Tokens.ofFormula(source), StanParser.RULE_formula).get(0);
    }

    /** The two sides of {@code head = body}. */
    public static List<Expr> definition(Source source) {
        return parse(source, Tokens.ofFormula(source), StanParser.RULE_definition);
    }

    /** The two ends of {@code a,b} or {@code (a, b)}. */
    public static List<Expr> interval(Source source) {
        CommonTokenStream tokens = Tokens.ofFormula(source);
        if (!bracketed(tokens)) return parse(source, tokens, StanParser.RULE_interval);
        Tokens.restoreOuterBrackets(tokens);
        return parse(source, tokens, StanParser.RULE_bracketedInterval);
    }

    /** An expression that may hold containers and indices, as those of a program do. */
    public static Expr containerExpression(Source source) {
        return parse(source, Tokens.ofProgram(source, false, false), StanParser.RULE_formula)
                .get(0);
    }

    /** A whole file, but for what its generated quantities hold. */
    public static ProgramText program(Source source) {
        return program(source, false, false);
    }

    /** The same with the generated quantities. */
    public static ProgramText generating(Source source) {
        return program(source, false, true);
    }

    /** A file in which {@code any} is a type as well. */
    public static ProgramText library(Source source) {
        return program(source, true, false);
    }

    private static ProgramText program(Source source, boolean library, boolean generating) {
        ParserRuleContext tree = tree(source, Tokens.ofProgram(source, library, generating), StanParser.RULE_program);
        return new ProgramBuilder(source).build((StanParser.ProgramContext) tree);
    }

    /** The statements of an update on the command line. */
    public static List<Statement> statements(Source source) {
        CommonTokenStream tokens = Tokens.ofFormula(source);
        StatementErrors.refuseProgramWords(source, tokens.getTokens());
        ParserRuleContext tree = tree(source, tokens, StanParser.RULE_update);
        return new StatementBuilder(source, false).all(((StanParser.UpdateContext) tree).statement());
    }

    static InputException tooDeep(Source source, int at) {
        return source.error(
                at,
                "the text is nested too deeply",
                "The limit is " + MOST_NESTING + " levels. A sum or product of any length is one level.");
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
        return new TreeBuilder(source).children(tree(source, tokens, rule));
    }

    private static ParserRuleContext tree(Source source, CommonTokenStream tokens, int rule) {
        StanParser parser = new ShallowParser(source, tokens);
        try {
            return switch (rule) {
                case StanParser.RULE_program -> parser.program();
                case StanParser.RULE_update -> parser.update();
                case StanParser.RULE_formula -> parser.formula();
                case StanParser.RULE_definition -> parser.definition();
                case StanParser.RULE_interval -> parser.interval();
                default -> parser.bracketedInterval();
            };
        } catch (ParseCancellationException e) {
            if (!(e.getCause() instanceof RecognitionException mismatch)) throw e;
            if (rule == StanParser.RULE_program)
                throw new ProgramErrors(source, tokens.getTokens(), mismatch).explain();
            if (rule == StanParser.RULE_update)
                throw new StatementErrors(source, tokens.getTokens(), mismatch).explain();
            boolean interval = rule == StanParser.RULE_interval || rule == StanParser.RULE_bracketedInterval;
            throw new SyntaxErrors(source, tokens.getTokens(), mismatch, interval).explain();
        }
    }

    /** Every cycle in the grammar passes through a type, {@code statement}, {@code expression} or {@code unary}, so those are counted. */
    private static final class ShallowParser extends StanParser {
        private final Source source;
        private final int[] open = new int[ruleNames.length];

        ShallowParser(Source source, CommonTokenStream tokens) {
            super(tokens);
            this.source = source;
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
            // An else joins the nearest if. The default mode takes seconds to find that out among many.
            getInterpreter().setPredictionMode(PredictionMode.SLL);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            if (open[RULE_statement]
                            + open[RULE_sized]
                            + open[RULE_unsized]
                            + Math.max(open[RULE_expression], open[RULE_unary])
                    > MOST_NESTING + 1) {
                throw tooDeep(source, getCurrentToken().getStartIndex());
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
