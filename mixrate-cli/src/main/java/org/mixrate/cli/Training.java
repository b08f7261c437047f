package org.mixrate.cli;

import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.Commands;

/** Runs the examples of the help, so that the launcher learns which classes to put in its class-data archive. */
public final class Training {
    /** Whatever has been loaded by then is enough: the archive only saves time. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private Training() {}

    public static void main(String[] args) throws InterruptedException {
        Thread examples = new Thread(Training::runExamples);
        examples.start();
        examples.join(PATIENCE.toMillis());
        System.exit(Main.ANSWERED);
    }

    private static void runExamples() {
        for (Command command : Commands.ALL) {
            for (List<String> example : command.examples()) {
                List<String> words = new ArrayList<>(example);
                words.add(0, command.name());
                Main.run(words, OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
            }
        }
    }
}
