package org.mixrate.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Parser;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.output.Outputs;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.View;
import org.mixrate.result.Evidence;

/** The entry point. */
public final class Main {
    static final int ANSWERED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    /** What a shell reports after Ctrl-C. */
    static final int INTERRUPTED = 130;

    /** What a shell reports for a program whose reader, such as head, has left. */
    static final int BROKEN_PIPE = 141;

    private Main() {}

    public static void main(String[] args) {
        Interruption interruption = new Interruption();
        int status;
        try {
            status = run(
                    List.of(args),
                    new FileOutputStream(FileDescriptor.out),
                    new FileOutputStream(FileDescriptor.err),
                    interruption::isRequested);
        } finally {
            interruption.finish();
        }
        System.exit(status);
    }

    static int run(List<String> words, OutputStream stdout, OutputStream stderr) {
        return run(words, stdout, stderr, () -> false);
    }

    /** Runs one command line and gives its exit status. A simulation ends early once {@code stopped} is true. */
    static int run(List<String> words, OutputStream stdout, OutputStream stderr, BooleanSupplier stopped) {
        Writer out = new BufferedWriter(new OutputStreamWriter(stdout, StandardCharsets.UTF_8));
        PrintWriter err = new PrintWriter(stderr, false, StandardCharsets.UTF_8);
        try {
            boolean whole = dispatch(words, out, err, stopped);
            out.flush();
            return whole ? ANSWERED : INTERRUPTED;
        } catch (InputException refusal) {
            err.println("mixrate: " + refusal.getMessage());
            return BAD_INPUT;
        } catch (OutOfMemoryError full) {
            err.println("mixrate: " + InputException.outOfMemory("this chain").getMessage());
            return BAD_INPUT;
        } catch (IOException failure) {
            if ("Broken pipe".equals(failure.getMessage())) return BROKEN_PIPE;
            err.println("mixrate: cannot write the output: " + failure.getMessage());
            return FAILED;
        } catch (UncheckedIOException failure) {
            err.println("mixrate: cannot write the output: "
                    + Objects.requireNonNull(failure.getCause()).getMessage());
            return FAILED;
        } catch (RuntimeException | VirtualMachineError defect) {
            err.println(
                    "mixrate: this is a defect in mixrate, not in your input. Please report it, with your command and this trace.");
            defect.printStackTrace(err);
            return FAILED;
        } finally {
            err.flush();
        }
    }

    /** Returns whether the answer is whole. */
    private static boolean dispatch(List<String> words, Writer out, PrintWriter err, BooleanSupplier stopped)
            throws IOException {
        String first = words.isEmpty() ? "" : words.get(0);
        List<String> rest = words.subList(Math.min(1, words.size()), words.size());
        if (words.contains("--version")) {
            out.write("mixrate " + Help.version() + "\n");
        } else if (first.equals("help") || asksForHelp(List.of(first))) {
            out.write(rest.isEmpty() || rest.get(0).startsWith("-") ? Help.overview() : Help.on(rest.get(0)));
        } else if (asksForHelp(rest)) {
            out.write(Help.on(first));
        } else if (first.equals(Completions.COMMAND)) {
            out.write(Completions.script(rest));
        } else {
            return answer(Commands.named(first), words, out, err, stopped);
        }
        return true;
    }

    private static boolean asksForHelp(List<String> words) {
        return words.contains("--help") || words.contains("-h");
    }

    private static boolean answer(
            Command command, List<String> words, Writer out, PrintWriter err, BooleanSupplier stopped)
            throws IOException {
        Arguments arguments = new Parser(command.name(), Commands.flags(command))
                .parse(words.subList(1, words.size()), command.operand(), flag -> Commands.objection(command, flag));
        View view = ViewFlags.chosen(arguments);
        Outputs files =
                OutputFlags.anyIn(arguments) ? new Outputs(arguments, SampleFlags.asked(arguments, command)) : null;
        List<String> lacks = List.of();
        Report report;
        Provenance provenance;
        try (Ticker ticker = Ticker.start(err).stoppedWhen(stopped)) {
            report = command.run(arguments.without(ViewFlags.after(List.of())), ticker);
            provenance = new Provenance(
                    Help.version(), RunFlags.seed(arguments), report.result().evidence() == Evidence.ESTIMATED);
            // Before the answer is printed, since a reader such as head may end the run there.
            if (files != null) {
                ticker.report("writing the files");
                lacks = files.write(report, words, provenance);
            }
        }
        show(report.from(provenance), view, out, err);
        for (String lack : lacks) err.println("Note: " + lack);
        if (report.result().partial()) err.println("mixrate: interrupted; the answer is partial");
        return !report.result().partial();
    }

    static void show(Report report, View view, Writer out, PrintWriter err) throws IOException {
        view.write(report, out);
        out.flush();
        for (String aside : view.asides(report.result())) err.println(aside);
    }
}
