package org.mixrate.lang;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.lower.Lowering;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Syntax;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/**
 * Reads Stan programs and .chain files, with data in CmdStan's JSON format.
 *
 * <p>Every method refuses bad input with an {@link InputException} that gives the file, the line and the cause. So may
 * an evaluator, at a point where an index is out of range or a loop does not end.
 */
public final class Stan {

    private static final String PROGRAM = "the program";

    private Stan() {}

    /** The density of a program that needs no data, on Stan's unconstrained scale. */
    public static Model model(Path program) {
        return model(program, Optional.empty(), List.of());
    }

    public static Model model(Path program, Path data) {
        return model(program, Optional.of(data), List.of());
    }

    /** With the folders, besides the program's own, from which it may {@code #include} files. */
    public static Model model(Path program, Optional<Path> data, List<Path> folders) {
        return model(
                StanFiles.source(program, folders), data.map(StanFiles::data).orElse(DataFile.NONE));
    }

    /** With the text of the data. */
    public static Model model(Path program, String json, List<Path> folders) {
        return model(StanFiles.source(program, folders), StanFiles.data(json));
    }

    /** From the text of a program. */
    public static Model model(String program) {
        return model(new Source(program, PROGRAM), DataFile.NONE);
    }

    public static Model model(String program, String json) {
        return model(new Source(program, PROGRAM), StanFiles.data(json));
    }

    /**
     * The start that a file of initial values gives, in CmdStan's JSON, for a model that was read here. Parameters that
     * it leaves out get Stan's random start, and other names are ignored.
     */
    public static Start start(Model model, Path initial) {
        return InitialValues.of(model, StanFiles.data(initial));
    }

    /** From the text of such a file. */
    public static Start start(Model model, String json) {
        return InitialValues.of(model, DataFile.read("the JSON", json.getBytes(StandardCharsets.UTF_8)));
    }

    /** The same for the state of an update. */
    public static Start start(Sweep sweep, Path initial) {
        return InitialValues.of(sweep, StanFiles.data(initial));
    }

    /** From the text of such a file. */
    public static Start start(Sweep sweep, String json) {
        return InitialValues.of(sweep, DataFile.read("the JSON", json.getBytes(StandardCharsets.UTF_8)));
    }

    /** The update of a .chain file that needs no data. */
    public static Sweep sweep(Path program) {
        return sweep(program, Optional.empty(), List.of());
    }

    public static Sweep sweep(Path program, Path data) {
        return sweep(program, Optional.of(data), List.of());
    }

    /** With the folders, besides the file's own, from which it may {@code #include} others. */
    public static Sweep sweep(Path program, Optional<Path> data, List<Path> folders) {
        return sweep(
                StanFiles.source(program, folders), data.map(StanFiles::data).orElse(DataFile.NONE));
    }

    /** With the text of the data. */
    public static Sweep sweep(Path program, String json, List<Path> folders) {
        return sweep(StanFiles.source(program, folders), StanFiles.data(json));
    }

    /** From the text of a .chain file. */
    public static Sweep sweep(String program) {
        return sweep(new Source(program, PROGRAM), DataFile.NONE);
    }

    public static Sweep sweep(String program, String json) {
        return sweep(new Source(program, PROGRAM), StanFiles.data(json));
    }

    /** The update of a .chain file that needs no data, with one real or int of its transformed data left free. */
    public static SweepFamily sweepFamily(Path program, String constant) {
        return sweepFamily(program, Optional.empty(), List.of(), constant);
    }

    /** The same with data, in which the constant may stand too. */
    public static SweepFamily sweepFamily(Path program, Path data, String constant) {
        return sweepFamily(program, Optional.of(data), List.of(), constant);
    }

    /** With the folders, besides the file's own, from which it may {@code #include} others. */
    public static SweepFamily sweepFamily(Path program, Optional<Path> data, List<Path> folders, String constant) {
        return sweepFamily(
                StanFiles.source(program, folders), data.map(StanFiles::data).orElse(DataFile.NONE), constant);
    }

    /** With the text of the data. */
    public static SweepFamily sweepFamily(Path program, String json, List<Path> folders, String constant) {
        return sweepFamily(StanFiles.source(program, folders), StanFiles.data(json), constant);
    }

    /** From the texts of the two files. */
    public static SweepFamily sweepFamily(String program, String json, String constant) {
        return sweepFamily(new Source(program, PROGRAM), StanFiles.data(json), constant);
    }

    /**
     * For a model of one parameter that was read here: a formula in its outputs and generated quantities, such as {@code theta > 0.5}, as a
     * function of its coordinate on the line. In more dimensions, use {@link Formula#function}.
     */
    public static Observable observable(Model model, String formula) {
        if (model.dimension() == 1 && model instanceof StanModel read) return LineObservables.of(read, formula);
        if (model.dimension() != 1 || !model.outputs().equals(model.labels()))
            throw new InputException("an observable on the line needs a Stan model with one parameter");
        ExpressionGraph graph = new ExpressionGraph();
        return observable(formula, graph, Map.of(model.outputs().get(0), graph.input()), Support.LINE);
    }

    /** The same for an update of one parameter. */
    public static Observable observable(Sweep sweep, String formula) {
        if (sweep.dimension() != 1)
            throw new InputException("an observable on the line needs a chain with one parameter");
        ExpressionGraph graph = new ExpressionGraph();
        return observable(
                formula,
                graph,
                Map.of(sweep.coordinates().get(0), graph.input()),
                sweep.supports().get(0));
    }

    static Observable observable(String formula, ExpressionGraph graph, Map<String, Node> names, Support support) {
        Source source = new Source(formula);
        Expr expr = Syntax.containerExpression(source);
        Node value = new Lowering(graph, source, names).lower(expr);
        return new FormulaTarget(Printer.text(expr), graph, value, support, support).asObservable();
    }

    private static Model model(Source source, DataFile data) {
        ProgramText text = Syntax.program(source);
        refuseBlock(
                text,
                "update",
                "a Stan model has no block 'update'",
                "A file with an update is named as in gibbs.chain.");
        return new StanModel(new StanProgram(text, data));
    }

    private static Sweep sweep(Source source, DataFile data) {
        return new StanSweep(new StanProgram(update(source), data));
    }

    private static SweepFamily sweepFamily(Source source, DataFile data, String constant) {
        ProgramText text = update(source);
        StanProgram written = new StanProgram(text, data);
        Map<String, Tensor> constants = written.recording(0).constants();
        Tensor given = constants.get(constant);
        if (given == null) {
            throw new InputException(source.file() + " has no constant '" + constant
                    + "'. A constant is a real or an int"
                    + " of its data or transformed data"
                    + (constants.isEmpty() ? "." : ", and it has " + String.join(", ", constants.keySet()) + "."));
        }
        boolean whole = given.shape().is(ElementType.INT);
        return new SweepFamily(constant, given.number(0), whole, value -> {
            if (whole && value != (int) value)
                throw new InputException(constant + " is an int, and cannot be " + Numbers.text(value));
            return new StanSweep(
                    value == given.number(0) ? written : new StanProgram(text, data, Map.of(constant, value)));
        });
    }

    private static ProgramText update(Source source) {
        ProgramText text = Syntax.program(source);
        refuseBlock(
                text,
                "model",
                "a .chain file has no block 'model'",
                "Write an update, or name the file as in model.stan.");
        refuseBlock(
                text,
                "transformed parameters",
                "a .chain file has no transformed parameters",
                "Declare them in the update.");
        if (!text.blocks().containsKey("update")) {
            throw source.error(
                    0, "the block 'update' is missing", "After the parameters, write update { ... } to assign them.");
        }
        return text;
    }

    private static void refuseBlock(ProgramText text, String name, String cause, String advice) {
        Statement block = text.blocks().get(name);
        if (block != null) throw text.source().error(block.span().at(), cause, advice);
    }
}
