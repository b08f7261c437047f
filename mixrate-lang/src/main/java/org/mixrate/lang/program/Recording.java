package org.mixrate.lang.program;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.value.Tensor;

/**
 * One run of a program's blocks over its data.
 *
 * @param labels what each coordinate is of its parameter
 * @param parameters the outputs that are parameters, but for entries that a matrix's type fixes or repeats
 * @param outputs the names of a density's parameters and transformed parameters, or of an update's state
 * @param slots where the outputs are; for an update, the next state
 * @param outputCalls how many calls come before the model; for an update, before the check of the new state's bounds
 * @param hasExpansion whether a smooth function of the library, such as a gamma's tail, is written out term by term
 * @param drawsData whether the transformed data hold random draws
 * @param constants the single numbers of the data and the transformed data, by name
 * @param supports for an update, the bounds of each coordinate
 * @param indices for the call that checks an index, the slot of that index
 * @param integers for an update, the coordinates that are ints
 */
public record Recording(
        ExpressionGraph graph,
        Tape tape,
        List<String> coordinates,
        List<String> labels,
        List<String> parameters,
        List<String> outputs,
        List<Integer> slots,
        int outputCalls,
        boolean hasExpansion,
        boolean drawsData,
        List<Support> supports,
        Set<Integer> integers,
        Map<Integer, Integer> indices,
        List<StructuredStart> structured,
        Map<String, Tensor> constants,
        List<Draw> draws,
        NavigableMap<Integer, Optional<Guard>> guards) {

    /** A random draw. The calls after {@code start} check its parameters and then fill its slot from the input {@code score}. */
    public record Draw(Builtin law, List<Tensor> parameters, int start, int score, int slot, int place) {}

    /** At a greater depth, more passes are recorded of the loops that the parameters end. Some {@link #constants} may be replaced. */
    public static Recording of(ProgramText text, DataFile data, int depth, Map<String, Double> replaced) {
        SemanticCheck.check(text);
        return ProgramBlocks.record(text, data, depth, null, false, replaced, run -> {});
    }

    /** An update that has been read, for two chains at once. The state is the leader's, and then the follower's. */
    public static Recording paired(ProgramText text, DataFile data, int depth, Map<String, Double> replaced) {
        return ProgramBlocks.record(text, data, depth, null, true, replaced, run -> {});
    }

    /**
     * A program's generated quantities in place of its model. They follow the other outputs, and their scores follow the
     * coordinates among the inputs.
     *
     * @param first the places of the draws, which the first recording adds and the others read
     * @param last whether no deeper recording will be made, so that a lane that would need one fails
     */
    public static Recording generating(ProgramText text, DataFile data, int depth, DrawPlaces first, boolean last) {
        SemanticCheck.check(text);
        return ProgramBlocks.record(text, data, depth, null, false, Map.of(), run -> run.generate(first, last));
    }

    /**
     * The inverse transforms of a program that has been read. The slots hold its coordinates, and {@code coordinates}
     * names the inputs. With {@link DataFile#NONE} those are the parameters' values and then a point; with initial
     * values, they are the coordinates of the parameters that are left out.
     */
    public static Recording inverse(ProgramText text, DataFile data, int depth, DataFile initial) {
        return ProgramBlocks.record(text, data, depth, initial, false, Map.of(), run -> {});
    }

    /** The guard under which a call was made; null if it has none. */
    public @Nullable Guard guardOf(int call) {
        return Objects.requireNonNull(guards.floorEntry(call)).getValue().orElse(null);
    }
}
