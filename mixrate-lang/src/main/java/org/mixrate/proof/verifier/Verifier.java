package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import org.mixrate.chain.InputException;
import org.mixrate.numerics.Workers;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.ProofReason;

/** Gives the theorem that a certificate proves, or refuses it with a {@link ProofException}. */
public final class Verifier {
    public static final String FORMAT = "mixrate certificate";
    public static final int VERSION = 1;
    public static final int MOST_BYTES = 32_000_000;

    private Verifier() {}

    /** {@code checkpoint} is run often, from any thread, and may throw to end the work. */
    public static Theorem verify(byte[] json, Workers workers, Runnable checkpoint) {
        Refusals.limit(json.length, MOST_BYTES, "bytes in a certificate");
        JsonTree certificate = JsonTree.parse(json);
        Refusals.wellFormed(certificate.get("format").string().equals(FORMAT), "its format is not '" + FORMAT + "'");
        int version = certificate.get("version").whole(Integer.MAX_VALUE);
        if (version != VERSION) throw new ProofException(ProofReason.CERTIFICATE_VERSION.of(version, VERSION));
        BigDecimal rate = certificate.get("rate").decimal();
        Refusals.wellFormed(rate.signum() >= 0 && rate.compareTo(BigDecimal.ONE) < 0, "its rate is not in [0, 1)");
        Theorem theorem;
        try {
            theorem = switch (certificate.get("space").string()) {
                case "line" -> LineVerifier.verify(certificate, rate, workers, checkpoint);
                case "finite" -> FiniteVerifier.verify(certificate, rate, checkpoint);
                default -> throw Refusals.damaged("its space is neither 'line' nor 'finite'");
            };
        } catch (ProofException refusal) {
            throw refusal;
        } catch (InputException syntax) {
            throw Refusals.damaged("its chain cannot be read: " + syntax.getMessage());
        }
        // This comes last, so that a false claim is refused for its mathematics.
        if (!certificate.get("checksum").string().equals(certificate.checksum()))
            throw new ProofException(ProofReason.CERTIFICATE_ALTERED.of());
        return theorem;
    }

    /** Exactly, and with an exponent only if it is very large or small. */
    static String text(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return shortest.abs().compareTo(BigDecimal.valueOf(1e9)) < 0 && shortest.scale() < 0
                ? shortest.toPlainString()
                : shortest.toString();
    }
}
