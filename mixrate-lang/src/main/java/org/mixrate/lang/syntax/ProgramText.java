package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Map;

/** A file as it was written: its functions, and its other blocks by name. */
public record ProgramText(Source source, List<Function> functions, Map<String, Statement.Block> blocks) {
    public static final String GENERATED = "generated quantities";

    /** A type without sizes, as in {@code array[,] real}; a function without a result has the element "void". The members of an array of tuples have its rank besides their own. */
    public record Unsized(int arrayRank, String element, List<Unsized> members) {

        /** Itself, or a tuple's members at any depth. */
        public List<Unsized> leaves() {
            return members.isEmpty()
                    ? List.of(this)
                    : members.stream()
                            .flatMap(member -> member.leaves().stream())
                            .toList();
        }
    }

    public record Parameter(Unsized type, String name) {}

    public record Function(int at, Unsized result, String name, List<Parameter> parameters, Statement body) {}

    /** The statements of a block; none if it is absent. */
    public List<Statement> block(String name) {
        Statement.Block block = blocks.get(name);
        return block == null ? List.of() : block.statements();
    }
}
