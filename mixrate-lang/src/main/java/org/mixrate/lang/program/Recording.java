package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Table;

/**
 * One run of a program's blocks over its data.
 *
 * @param outputs the names of a density's parameters and transformed parameters, or of an update's state
 * @param slots where the outputs are; for an update, the next state
 * @param outputCalls how many calls come before the model; for an update, before the check of the new state's bounds
 * @param supports for an update, the bounds of each coordinate
 */
public record Recording(
        Graph graph,
        Tape tape,
        List<String> coordinates,
        List<String> outputs,
        List<Integer> slots,
        int outputCalls,
        List<Support> supports,
        List<Draw> draws,
        NavigableMap<Integer, Optional<Guard>> guards) {

    /** A random draw. The calls after {@code start} check its parameters and then fill its slot. */
    public record Draw(Builtin law, List<Table> parameters, int start, int slot, int place) {}

    /** At a greater depth, more passes are recorded of the loops that the parameters end. */
    public static Recording of(ProgramText text, DataFile data, int depth) {
        Proofreader.check(text);
        Run run = new Run(text, depth);
        try {
            return new Blocks(run, text).record(data);
        } catch (Refusal refusal) {
            throw text.source().error(run.recorder.place(), refusal.reason(), refusal.mend());
        } catch (OutOfMemoryError e) {
            throw outOfMemory(text);
        } catch (StackOverflowError e) {
            throw text.source()
                    .error(run.recorder.place(), "calls and statements are nested too deeply", "Does a recursion end?");
        }
    }

    public static InputException outOfMemory(ProgramText text) {
        return new InputException(text.source().file()
                + " needs more memory than Java has; raise the heap, as with MIXRATE_JAVA_OPTS=-Xmx8g");
    }

    /** The guard under which a call was made; null if it has none. */
    public @Nullable Guard guardOf(int call) {
        return Objects.requireNonNull(guards.floorEntry(call)).getValue().orElse(null);
    }

    private static final class Blocks {
        private final Run run;
        private final ProgramText text;
        private final Parameters parameters;
        private final List<String> outputs = new ArrayList<>();
        private final List<Integer> slots = new ArrayList<>();

        Blocks(Run run, ProgramText text) {
            this.run = run;
            this.text = text;
            parameters = new Parameters(run);
        }

        Recording record(DataFile data) {
            boolean chain = text.blocks().containsKey("update");
            DataBlock reader = new DataBlock(run, data);
            for (Declaration declaration : enter("data")) reader.read(at(declaration));
            run.scope.fix(0, "data");
            check(execute("transformed data"));
            run.scope.fix(0, "data");
            int known = run.scope.size();
            List<Declaration> shown = enter("parameters");
            for (Declaration declaration : shown) {
                if (chain) parameters.plain(at(declaration));
                else parameters.transformed(at(declaration));
            }
            if (parameters.coordinates.isEmpty()) {
                throw Refusal.mistake(
                        "the program has no parameters",
                        "A chain needs a state. Declare it in the block 'parameters'.");
            }
            if (chain) {
                execute("update");
            } else {
                run.scope.fix(known, "a parameter");
                shown.addAll(check(execute("transformed parameters")));
                run.scope.fix(known, "a parameter");
            }
            for (Declaration declaration : shown) show(declaration, chain);
            Tape tape = run.recorder.tape();
            int outputCalls = tape.size();
            if (chain) check(shown);
            else execute("model");
            return new Recording(
                    run.graph,
                    tape,
                    List.copyOf(parameters.coordinates),
                    List.copyOf(outputs),
                    slots,
                    outputCalls,
                    List.copyOf(parameters.supports),
                    run.draws.made,
                    run.paths.history);
        }

        private List<Declaration> enter(String block) {
            run.block = block;
            List<Declaration> declarations = new ArrayList<>();
            for (Statement statement : text.block(block)) {
                if (statement instanceof Declaration declaration) declarations.add(declaration);
            }
            return declarations;
        }

        private List<Declaration> execute(String block) {
            List<Declaration> declarations = enter(block);
            run.statements.all(text.block(block));
            if (run.paths.isLive()) return declarations;
            throw Refusal.mistake("every path through this statement fails, or never ends", "Check its conditions.");
        }

        private List<Declaration> check(List<Declaration> declarations) {
            for (Declaration declaration : declarations) run.declarations.check(declaration);
            return declarations;
        }

        private Declaration at(Declaration declaration) {
            run.moveTo(declaration.span().at());
            return declaration;
        }

        /** In CmdStan's files the first index runs fastest. A state keeps the order of its coordinates. */
        private void show(Declaration declaration, boolean state) {
            String name = declaration.name().name();
            Table table = run.scope.get(name).table;
            Shape shape = table.shape();
            for (int position : shape.columnMajor(state ? shape.arrayRank() : 0)) {
                outputs.add(name + shape.indices(position));
                slots.add(
                        table.slot(position) != 0
                                ? table.slot(position)
                                : run.recorder.constant(table.number(position)));
            }
        }
    }
}
