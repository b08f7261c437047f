package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/** Runs the blocks of a program in order. */
final class ProgramBlocks {
    private static final int MOST_OUTPUTS = 5_000_000;
    /** Half a megabyte for each level of the deepest recursion. Only what is used of it takes memory. */
    private static final long STACK_BYTES = 512L << 20;

    private final Interpreter run;
    private final ProgramText text;
    private final Parameters parameters;
    private final List<String> outputs = new ArrayList<>();
    private final List<Integer> slots = new ArrayList<>();

    private final Map<String, Double> replaced;
    private final Map<String, Tensor> constants = new LinkedHashMap<>();

    /** Null for the program itself; see {@link Recording#inverse} for the others. */
    private final @Nullable DataFile inverted;

    /** Whether it is a {@link Recording#paired} update. */
    private final boolean paired;

    private ProgramBlocks(
            ProgramText text, int depth, @Nullable DataFile inverted, boolean paired, Map<String, Double> replaced) {
        this.paired = paired;
        this.inverted = inverted;
        this.replaced = replaced;
        run = new Interpreter(text, depth);
        this.text = text;
        parameters = new Parameters(run);
    }

    static Recording record(
            ProgramText text,
            DataFile data,
            int depth,
            @Nullable DataFile inverted,
            boolean paired,
            Map<String, Double> replaced,
            Consumer<Interpreter> setup) {
        ProgramBlocks blocks = new ProgramBlocks(text, depth, inverted, paired, replaced);
        setup.accept(blocks.run);
        return onOwnStack(blocks.run, () -> blocks.record(data));
    }

    /** Runs on a thread of its own, so that how deep a program may recurse does not depend on the caller's stack. */
    static <T> T onOwnStack(Interpreter run, Supplier<T> recording) {
        Executor deep = task -> new Thread(null, task, "mixrate-reader", STACK_BYTES).start();
        try {
            return CompletableFuture.supplyAsync(() -> recordOrRefuse(run, recording), deep)
                    .join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof OutOfMemoryError)
                throw InputException.outOfMemory(run.text.source().file());
            throw failed.getCause() instanceof InputException error ? error : failed;
        }
    }

    private static <T> T recordOrRefuse(Interpreter run, Supplier<T> recording) {
        try {
            return recording.get();
        } catch (StanError error) {
            throw run.text.source().error(run.recorder.place(), error.reason(), error.advice());
        } catch (StackOverflowError full) {
            throw run.text
                    .source()
                    .error(
                            run.recorder.place(),
                            "the calls are nested too deeply for a text that is nested so deeply itself",
                            "Write a loop in place of the recursion.");
        }
    }

    private Recording record(DataFile data) {
        boolean chain = text.blocks().containsKey("update");
        DataBlock reader = new DataBlock(run, data);
        for (Declaration declaration : enter("data")) {
            reader.read(at(declaration));
            replace();
            if (replaced.containsKey(declaration.name().name())) run.declarations.check(declaration);
        }
        run.scope.fix(0, Scope.Role.DATA);
        check(execute("transformed data"));
        run.scope.fix(0, Scope.Role.DATA);
        int known = run.scope.size();
        for (String name : run.scope.names) {
            if (run.scope.get(name).tensor.shape().isScalar()) constants.put(name, run.scope.get(name).tensor);
        }
        List<Declaration> shown = enter("parameters");
        if (inverted != null) return inverse(shown, inverted);
        for (Declaration declaration : shown) {
            if (chain) parameters.plain(at(declaration));
            else parameters.transformed(at(declaration));
        }
        if (parameters.coordinates.isEmpty()) {
            throw StanError.mistake(
                    "the program has no parameters", "A chain needs a state. Declare it in the block 'parameters'.");
        }
        int declared = shown.size();
        Map<Integer, Integer> twins = paired ? parameters.twins() : Map.of();
        if (chain) {
            execute("update");
        } else {
            run.scope.fix(known, Scope.Role.PARAMETER);
            shown.addAll(check(execute("transformed parameters")));
            run.scope.fix(known, Scope.Role.PARAMETER);
        }
        for (Declaration declaration : shown.subList(0, declared)) show(declaration, chain);
        List<String> free = outputs.stream()
                .filter(name -> !parameters.redundant.contains(name))
                .toList();
        for (Declaration declaration : shown.subList(declared, shown.size())) show(declaration, chain);
        Tape tape = run.recorder.tape();
        int outputCalls = tape.size();
        if (chain) check(shown);
        else if (run.scores.isGenerating()) generate();
        else execute("model");
        if (paired) slots.addAll(PairedUpdate.follow(run, twins, slots));
        return recording(tape, free, outputCalls);
    }

    /** Gives the constants that are replaced their values, whatever the data or a statement has just made them. */
    private void replace() {
        replaced.forEach((name, value) -> {
            if (!run.scope.has(name)) return;
            Scope.Variable variable = run.scope.get(name);
            variable.tensor = Tensor.of(variable.tensor.shape(), value, 0);
        });
    }

    private void generate() {
        run.scores.begin();
        for (Declaration declaration : check(execute(ProgramText.GENERATED))) show(declaration, false);
    }

    private Recording inverse(List<Declaration> declarations, DataFile given) {
        InverseTransforms inverse = new InverseTransforms(run, parameters);
        for (Tensor coordinate :
                given.equals(DataFile.NONE) ? inverse.ofInputs(declarations) : inverse.ofFile(declarations, given))
            slots.add(slot(coordinate, 0));
        Tape tape = run.recorder.tape();
        return recording(tape, List.of(), tape.size());
    }

    private int slot(Tensor tensor, int position) {
        return tensor.slot(position) != 0 ? tensor.slot(position) : run.recorder.constant(tensor.number(position));
    }

    private Recording recording(Tape tape, List<String> free, int outputCalls) {
        return new Recording(
                run.graph,
                tape,
                List.copyOf(parameters.coordinates),
                List.copyOf(parameters.labels),
                free,
                List.copyOf(outputs),
                slots,
                outputCalls,
                run.hasExpansion,
                run.scores.drewData,
                List.copyOf(parameters.supports),
                Set.copyOf(parameters.integers),
                Map.copyOf(run.indices),
                List.copyOf(parameters.structured),
                constants,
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
        if (replaced.isEmpty() || !block.equals("transformed data")) {
            run.statements.all(text.block(block));
        } else {
            for (Statement statement : text.block(block)) {
                run.statements.all(List.of(statement));
                replace();
            }
        }
        if (run.paths.isLive()) return declarations;
        throw StanError.mistake("every path through this statement fails, or never ends", "Check its conditions.");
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
        Tensor tensor = run.scope.get(name).tensor;
        Shape shape = tensor.shape();
        if (shape.size() > MOST_OUTPUTS - outputs.size()) {
            at(declaration);
            throw StanError.mistake(
                    "there are too many " + run.block,
                    "The limit is " + Numbers.count(MOST_OUTPUTS)
                            + ", with the parameters. Declare the large ones in the model.");
        }
        for (int position : shape.columnMajor(state ? shape.arrayRank() : 0)) {
            outputs.add(name + shape.indices(position));
            slots.add(slot(tensor, position));
        }
    }
}
