package org.mixrate.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.output.OutputFlags;

/** Runs the examples of the help, so that the launcher learns which classes to put in its class-data archive. */
public final class Training {
    /** Whatever has been loaded by then is enough: the archive only saves time. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private Training() {}

    /** The one argument is a file that may be overwritten with reports. */
    public static void main(String[] args) throws InterruptedException {
        Thread examples = new Thread(() -> runExamples(Path.of(args[0])));
        examples.start();
        examples.join(PATIENCE.toMillis());
        System.exit(Main.ANSWERED);
    }

    private static void runExamples(Path page) {
        // Every new shell may ask for this one.
        run(List.of(Completions.COMMAND, "bash"));
        for (Command command : Commands.ALL) {
            List<String> examples = command.examples();
            for (int i = 0; i < examples.size(); i++) {
                List<String> words = new ArrayList<>(Shell.words(command.name() + " " + examples.get(i)));
                if (i == 0 && command.hasPictures()) words.addAll(List.of(OutputFlags.REPORT.name(), page.toString()));
                run(words);
            }
        }
    }

    private static void run(List<String> words) {
        Main.run(words, OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    }
}
