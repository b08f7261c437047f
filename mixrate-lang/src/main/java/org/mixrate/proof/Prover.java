package org.mixrate.proof;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.mixrate.Convergence;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.proof.verifier.Verifier;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.Rate;
import org.mixrate.result.RateResult;
import org.mixrate.result.finite.FiniteRate;

/**
 * Proves rates, and checks certificates. Immutable and safe to share.
 *
 * <pre>{@code
 * Proof proof = Prover.standard().prove(ChainText.target("normal(0, 1)", "rwm(step=0.5)"));
 * }</pre>
 */
public final class Prover {
    private static final double USUAL_SLACK = 0.05;

    private final Workers workers;
    private final Progress progress;
    private final double slack;

    private Prover(Workers workers, Progress progress, double slack) {
        this.workers = workers;
        this.progress = progress;
        this.slack = slack;
    }

    public static Prover standard() {
        return new Prover(Workers.onEveryProcessor(), Progress.NONE, USUAL_SLACK);
    }

    /** The same on at most this many threads. No answer depends on it. */
    public Prover withThreads(int threads) {
        return new Prover(new Workers((int) Limit.THREADS.require(threads)), progress, slack);
    }

    /** The same, telling a listener what it is doing. Once that is stopped, a proof is missing and a check is refused. */
    public Prover withProgress(Progress listener) {
        return new Prover(workers, listener, slack);
    }

    /**
     * The same, aiming to give up at most this share of the gap 1 − ρ on the line, in place of 0.05. Halving it
     * takes about four times the work.
     */
    public Prover withSlack(double share) {
        if (!(share > 0 && share < 1)) throw new InputException("the slack must lie between 0 and 1; got " + share);
        return new Prover(workers, progress, share);
    }

    /** Finds the chain's rate numerically, and tries to prove one near it. Refuses text that is no chain. */
    public Proof prove(ChainText text) {
        Chain chain = switch (text.kind()) {
            case TARGET -> Formula.sampler(text.sampler()).on(Formula.target(text.formula()));
            case LOG_DENSITY -> Formula.sampler(text.sampler()).on(Formula.logDensity(text.formula()));
            case UPDATE -> Chain.of(Formula.update(text.formula()));
        };
        return prove(
                text,
                Convergence.of(chain)
                        .withThreads(workers.threads())
                        .withProgress(progress)
                        .rate());
    }

    /** The same from a numerical rate that is in hand. That only guides the search, so a wrong one does no harm. */
    public Proof prove(ChainText text, Rate numerical) {
        return attempt(numerical, () -> new LineProofSearch(text, numerical, slack, workers, progress).run());
    }

    public Proof prove(FiniteChain chain) {
        return prove(
                chain,
                FiniteConvergence.of(chain)
                        .withThreads(workers.threads())
                        .withProgress(progress)
                        .rate());
    }

    /** The same from a numerical rate of this chain that is in hand. */
    public Proof prove(FiniteChain chain, FiniteRate numerical) {
        return attempt(numerical, () -> new FiniteProofSearch(chain, numerical, progress).run());
    }

    /** A certificate counts only once the verifier has accepted the very text that a reader will get. */
    private Proof attempt(RateResult numerical, Supplier<Map<String, Object>> search) {
        if (numerical.rate().isEmpty()) return new Proof.Missing(ProofReason.NO_RATE_TO_PROVE.of());
        try {
            String certificate = CertificateText.of(search.get());
            Theorem theorem = verify(certificate);
            return new Proof.Found(theorem, certificate);
        } catch (ProofException refusal) {
            return new Proof.Missing(refusal.reason());
        }
    }

    /** The theorem that a certificate's JSON proves. Throws a {@link ProofException} if it proves none. */
    public Theorem verify(String certificate) {
        return verify(certificate.getBytes(StandardCharsets.UTF_8));
    }

    /** The same for a certificate in a file. */
    public Theorem verify(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return verify(in.readNBytes(Verifier.MOST_BYTES + 1));
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    private Theorem verify(byte[] json) {
        progress.report("checking the certificate");
        return Verifier.verify(json, workers, () -> Checkpoint.pass(progress));
    }
}
