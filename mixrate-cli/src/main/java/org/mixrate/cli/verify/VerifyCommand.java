package org.mixrate.cli.verify;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.describe.ProofDescription;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Checks a certificate afresh. It answers only if the certificate holds, and else refuses it. */
public final class VerifyCommand implements Command {
    private static final Flag CERTIFICATE =
            Flag.single("--certificate", "FILE", "c.json", "What rate --prove wrote. The file's name alone will do.");

    @Override
    public String name() {
        return "verify";
    }

    @Override
    public String summary() {
        return "Does this certificate prove its rate?";
    }

    @Override
    public List<Flag> flags() {
        return List.of(CERTIFICATE, RunFlags.SEED, RunFlags.THREADS);
    }

    @Override
    public Optional<Flag> operand() {
        return Optional.of(CERTIFICATE);
    }

    @Override
    public boolean hasPictures() {
        return false;
    }

    @Override
    public List<String> examples() {
        return List.of("examples/mala-certificate.json");
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        RunFlags.check(arguments);
        Path file = arguments.required(CERTIFICATE, FileName::read);
        // A check has no partial answer, so Ctrl-C ends the program at once.
        return ProofDescription.verified(
                RunFlags.prover(arguments, progress.reportsOnly()).verify(file));
    }
}
