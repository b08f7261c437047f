package org.mixrate.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileInputStream;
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
import org.mixrate.cli.output.Answer;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.output.Outputs;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.View;
import org.mixrate.numerics.Progress;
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
        if (List.of(args).equals(List.of(Serving.COMMAND)))
            System.exit(Serving.run(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out)));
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
        } else if (first.equals(Serving.COMMAND)) {
            throw new InputException(Serving.COMMAND + " takes no flags; each request carries its own");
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
        Arguments arguments = parse(parser(command), command, words);
        View view = ViewFlags.chosen(arguments);
        Answer answer;
        try (Ticker ticker = Ticker.start(err).stoppedWhen(stopped)) {
            // The files come before the answer is printed, since a reader such as head may end the run there.
            answer = answer(command, arguments, words, ticker);
        }
        Report report = answer.report();
        show(report.from(answer.provenance()), view, out, err);
        for (String note : answer.notes()) err.println("Note: " + note);
        if (report.result().partial()) err.println("mixrate: interrupted; the answer is partial");
        return !report.result().partial();
    }

    static Parser parser(Command command) {
        return new Parser(command.name(), Commands.flags(command));
    }

    /** The words start with the command's name. */
    static Arguments parse(Parser parser, Command command, List<String> words) {
        return parser.parse(
                words.subList(1, words.size()), command.operand(), flag -> Commands.objection(command, flag));
    }

    /** Runs the command, and writes the files that it was asked for. */
    static Answer answer(Command command, Arguments arguments, List<String> words, Progress progress)
            throws IOException {
        Outputs files =
                OutputFlags.anyIn(arguments) ? new Outputs(arguments, SampleFlags.asked(arguments, command)) : null;
        Report report = command.run(arguments.without(ViewFlags.after(List.of())), progress);
        Provenance provenance = new Provenance(
                Help.version(), RunFlags.seed(arguments), report.result().evidence() == Evidence.ESTIMATED);
        if (files == null) return new Answer(words, report, provenance, List.of());
        progress.report("writing the files");
        return new Answer(words, report, provenance, files.write(report, words, provenance));
    }

    static void show(Report report, View view, Writer out, PrintWriter err) throws IOException {
        view.write(report, out);
        out.flush();
        for (String aside : view.asides(report.result())) err.println(aside);
    }
}
