package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.Tensor;

/** The variables of the blocks, or of one call of a function. */
final class Scope {
    /** What a variable is, if it cannot be assigned. */
    enum Role {
        DATA("data"),
        PARAMETER("a parameter"),
        ARGUMENT("an argument"),
        LOOP_VARIABLE("a loop's variable");

        final String words;

        Role(String words) {
            this.words = words;
        }
    }

    static final class Variable {
        Tensor tensor;
        /** When it was declared, by the clock of the {@link Predication}. */
        final long born;

        @Nullable
        Role fixedAs;

        Variable(Tensor tensor, long born, @Nullable Role fixedAs) {
            this.tensor = tensor;
            this.born = born;
            this.fixedAs = fixedAs;
        }

        /** Whether it is neither data nor a stand-in for another value. */
        boolean isComputed() {
            return fixedAs == null || fixedAs == Role.PARAMETER;
        }
    }

    private final Map<String, Variable> variables = new HashMap<>();
    final List<String> names = new ArrayList<>();

    void declare(String name, Variable variable) {
        variables.put(name, variable);
        names.add(name);
    }

    boolean has(String name) {
        return variables.containsKey(name);
    }

    @Nullable
    Variable find(String name) {
        return variables.get(name);
    }

    Variable get(String name) {
        Variable variable = variables.get(name);
        if (variable == null) throw StanError.mistake("unknown name '" + name + "'", "Declare it first.");
        return variable;
    }

    /** A mark to go back to. */
    int size() {
        return names.size();
    }

    void keep(int count) {
        while (names.size() > count) variables.remove(names.remove(names.size() - 1));
    }

    /** Ends the block in which the variables from a mark on could be assigned. */
    void fix(int from, Role role) {
        for (String name : names.subList(from, names.size())) get(name).fixedAs = role;
    }
}
