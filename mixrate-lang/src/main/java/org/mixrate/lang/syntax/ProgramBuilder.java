package org.mixrate.lang.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.ProgramText.Parameter;
import org.mixrate.lang.syntax.ProgramText.Unsized;

/** Turns ANTLR's parse tree of a file into a {@link ProgramText}. */
final class ProgramBuilder {
    static final List<String> BLOCKS = List.of(
            "functions",
            "data",
            "transformed data",
            "parameters",
            "transformed parameters",
            "model",
            "update",
            "generated quantities");

    private final Source source;
    private final StatementBuilder statements;

    ProgramBuilder(Source source) {
        this.source = source;
        statements = new StatementBuilder(source, true);
    }

    ProgramText build(StanParser.ProgramContext rule) {
        List<Function> functions = new ArrayList<>();
        Map<String, Statement.Block> blocks = new HashMap<>();
        int latest = -1;
        for (ParserRuleContext child : rule.getRuleContexts(ParserRuleContext.class)) {
            Token start = child.getStart();
            String name = start.getText();
            if (child instanceof StanParser.BlockContext block) {
                if (block.IDENTIFIER().size() > 1)
                    name += " " + block.IDENTIFIER(1).getText();
                blocks.put(
                        name,
                        new Statement.Block(StatementBuilder.span(start, start), statements.all(block.statement())));
            } else {
                for (StanParser.FunctionContext function : ((StanParser.FunctionsContext) child).function()) {
                    // A declaration without a body only announces a function.
                    if (!function.statement().getStart().getText().equals(";")) functions.add(function(function));
                }
            }
            int rank = BLOCKS.indexOf(name);
            if (rank <= latest) {
                throw source.error(
                        start.getStartIndex(),
                        rank < 0
                                ? "unknown block '" + name + "'"
                                : "the block '" + name + "' is repeated or out of order",
                        (rank < 0 ? Spelling.didYouMean(name, BLOCKS) : "") + "The blocks are, in order: "
                                + String.join(", ", BLOCKS) + ".");
            }
            latest = rank;
        }
        refuseTwins(functions);
        return new ProgramText(source, functions, blocks);
    }

    private Function function(StanParser.FunctionContext rule) {
        List<Parameter> parameters = new ArrayList<>();
        for (StanParser.ParameterContext parameter : rule.parameter()) {
            Token qualifier = parameter.qualifier;
            if (qualifier != null && !qualifier.getText().equals("data")) {
                throw source.error(
                        qualifier.getStartIndex(),
                        "'" + qualifier.getText() + "' cannot stand here",
                        "Only 'data' may come before an argument's type.");
            }
            add(unsized(parameter.unsized(), 0), parameter.name.getText(), parameters);
        }
        Token name = rule.IDENTIFIER().getSymbol();
        Statement body = statements.body(StatementBuilder.span(name, name), rule.statement());
        return new Function(name.getStartIndex(), unsized(rule.unsized(), 0), name.getText(), parameters, body);
    }

    /** A tuple stands member by member. */
    private static void add(Unsized type, String name, List<Parameter> parameters) {
        if (type.members().isEmpty()) parameters.add(new Parameter(type, name));
        for (int k = 0; k < type.members().size(); k++) add(type.members().get(k), name + "." + (k + 1), parameters);
    }

    /** Since tuples stand member by member, f(tuple(real, real)) cannot be told from f(real, real). */
    private void refuseTwins(List<Function> functions) {
        Map<List<Object>, Boolean> takesTuple = new HashMap<>();
        for (Function function : functions) {
            boolean tuple = function.parameters().stream()
                    .anyMatch(parameter -> parameter.name().contains("."));
            List<Object> key = List.of(
                    function.name(),
                    function.parameters().stream()
                            .map(parameter -> parameter.type().element().replace("int", "real")
                                    + parameter.type().arrayRank())
                            .toList());
            Boolean other = takesTuple.put(key, tuple);
            if (other != null && other != tuple)
                throw source.error(
                        function.at(),
                        "this " + function.name() + " differs from another only by a tuple around its arguments",
                        "Rename one.");
        }
    }

    private static Unsized unsized(StanParser.@Nullable UnsizedContext rule, int around) {
        if (rule == null) return new Unsized(0, "void", List.of());
        int rank = around;
        for (StanParser.RankContext brackets : rule.rank()) rank += brackets.getChildCount() - 1;
        List<Unsized> members = new ArrayList<>();
        for (StanParser.UnsizedContext member : rule.unsized()) members.add(unsized(member, rank));
        return new Unsized(rank, rule.element.getText(), members);
    }
}
