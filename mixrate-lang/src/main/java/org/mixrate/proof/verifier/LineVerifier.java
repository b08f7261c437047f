package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import java.util.List;
import org.mixrate.numerics.Workers;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.ProofReason;

/** Checks the certificate of a chain on the line (section 4). */
public final class LineVerifier {
    /** The most work that a certificate may ask for. It is under a minute on one core. */
    public static final long MOST_WORK = 3_000_000_000L;

    /** The keys of the constant, in the order of {@link LineBounds#constants}. */
    public static final List<String> CONSTANTS = List.of("A", "B", "L");

    private LineVerifier() {}

    static Theorem verify(JsonTree certificate, BigDecimal rate, Workers workers, Runnable checkpoint) {
        ChainText chain = chain(certificate.get("chain"));
        BigDecimal centre = certificate.get("centre").decimal();
        BigDecimal scale = certificate.get("scale").decimal();
        StepTerms step = new StepTerms(chain, centre, scale);
        JsonTree weight = certificate.get("weight");
        double[] cuts = certificate.get("cuts").doubles();
        int cells = cuts.length - 1;
        Refusals.wellFormed(cells > 0 && cuts[0] == -cuts[cells], "its cuts do not run from −X to X");
        for (int i = 0; i < cells; i++) Refusals.wellFormed(cuts[i] < cuts[i + 1], "its cuts do not ascend");
        LineBounds bounds = new LineBounds(
                step,
                new ExponentialWeight(
                        weight.get("knots").doubles(),
                        weight.get("logs").doubles(),
                        weight.get("leftSlope").toDouble(),
                        weight.get("rightSlope").toDouble()),
                cuts[cells],
                certificate.get("cutoff").whole(LineBounds.MOST_CUTOFF));

        // Part 0 is the left ray, parts 1 to cells are the window's cells, and the last part is the right ray.
        int[] levels = certificate.get("levels").list().stream()
                .mapToInt(level -> level.whole(LineBounds.FINEST_LEVEL))
                .toArray();
        Refusals.wellFormed(levels.length == cells + 2, "it needs a level for each cell and each ray");
        long work = bounds.rayWork(levels[0]) + bounds.rayWork(levels[cells + 1]);
        for (int i = 1; i <= cells && work <= MOST_WORK; i++) work += bounds.cellWork(cuts[i - 1], cuts[i], levels[i]);
        Refusals.limit((double) work, MOST_WORK, "interval operations");

        double[] found = new double[cells + 2];
        found[0] = bounds.ray(-1, levels[0]);
        found[cells + 1] = bounds.ray(1, levels[cells + 1]);
        workers.forEach(cells, i -> {
            checkpoint.run();
            found[i + 1] = bounds.cell(cuts[i], cuts[i + 1], levels[i + 1]);
        });
        int worst = 0;
        for (int i = 0; i < found.length; i++) if (found[i] > found[worst]) worst = i;
        if (!isAtMost(found[worst], rate)) {
            String where = worst == 0 || worst > cells
                    ? "in a tail"
                    : "near x = " + (float) (centre.doubleValue() + scale.doubleValue() * cuts[worst]);
            throw new ProofException(ProofReason.RATE_NOT_ESTABLISHED.of(rate.toString(), where, found[worst]));
        }

        double[] least = bounds.constants(found[worst]);
        String[] constants = new String[least.length];
        for (int i = 0; i < least.length; i++) {
            BigDecimal claimed =
                    certificate.get("constant").get(CONSTANTS.get(i)).decimal();
            constants[i] = Verifier.text(claimed);
            if (!isAtMost(least[i], claimed))
                throw new ProofException(
                        ProofReason.CONSTANT_NOT_ESTABLISHED.of(CONSTANTS.get(i), constants[i], least[i]));
        }
        String offset = centre.signum() == 0
                ? "|x|"
                : "|x " + (centre.signum() > 0 ? "− " : "+ ") + Verifier.text(centre.abs()) + "|";
        String constant = "(" + constants[0] + " + " + constants[1] + "·" + offset + ")"
                + (constants[2].equals("0") ? "" : "·exp(" + constants[2] + "·" + offset + ")");
        return new Theorem(chain.toString(), step.adjusted, rate, constant);
    }

    private static boolean isAtMost(double bound, BigDecimal claimed) {
        return Double.isFinite(bound) && new BigDecimal(bound).compareTo(claimed) <= 0;
    }

    private static ChainText chain(JsonTree chain) {
        if (chain.hasJust("update")) return ChainText.update(chain.get("update").string());
        if (chain.hasJust("target", "sampler"))
            return ChainText.target(
                    chain.get("target").string(), chain.get("sampler").string());
        Refusals.wellFormed(
                chain.hasJust("logDensity", "sampler"), "its chain is neither an update nor a sampler on a density");
        return ChainText.logDensity(
                chain.get("logDensity").string(), chain.get("sampler").string());
    }
}
