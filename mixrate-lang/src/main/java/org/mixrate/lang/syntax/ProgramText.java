package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Map;

/** A file as it was written: its functions, and its other blocks by name. */
public record ProgramText(Source source, List<Function> functions, Map<String, Statement.Block> blocks) {
    /** A type without sizes, as in {@code array[,] real}; a function without a result has the element "void". */
    public record Unsized(int arrayRank, String element) {}

    public record Parameter(Unsized type, String name) {}

    public record Function(int at, Unsized result, String name, List<Parameter> parameters, Statement body) {}

    /** The statements of a block; none if it is absent. */
    public List<Statement> block(String name) {
        Statement.Block block = blocks.get(name);
        return block == null ? List.of() : block.statements();
    }
}
