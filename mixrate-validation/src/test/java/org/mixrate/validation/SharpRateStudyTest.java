package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.mixrate.result.Certificate;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Rates of seeded random chains against a grid. Run it with -Dmixrate.seeds=200; it prints a line for each chain. */
@EnabledIfSystemProperty(named = "mixrate.seeds", matches = "\\d+")
class SharpRateStudyTest {
    /** The method was developed on seeds below this. */
    private static final long FIRST_SEED = Long.getLong("mixrate.firstSeed", 300_000);

    @Test
    void ratesAreValidAndNearlyAllSharp() {
        List<String> wrong = new ArrayList<>();
        int geometric = 0;
        int sharp = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + Integer.getInteger("mixrate.seeds"); seed++) {
            RandomChain chain = new RandomChain(seed);
            long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            Rate rate = chain.convergence().withThreads(1).rate();
            double seconds = (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before) / 1e9;
            String figures = rate.verdict().toString();
            // A chain that is left undecided counts as a geometric one that was missed.
            if (rate.verdict() != Verdict.NOT_GEOMETRIC) geometric++;
            if (rate.certificate().isPresent()) {
                Certificate certificate = rate.certificate().get();
                GridChain grid = chain.grid(240, 0);
                double error = error(grid, chain.grid(120, 0));
                // A grid that seems to contradict the rate may be too narrow or too coarse, and a better one decides.
                if (certificate.rate() < grid.rate() - error) {
                    grid = chain.grid(600, 0.5);
                    error = error(grid, chain.grid(300, 0.5));
                }
                // A grid ends, and so misses a rate that is set far out in a tail or at a wall. The lower bound has it.
                double truth = Math.max(grid.rate(), rate.rateLower().orElseThrow());
                double excess = (certificate.rate() - truth) / (1 - truth);
                double closest = closest(certificate, grid, error);
                if (excess < 0.03) sharp++;
                if (certificate.rate() < grid.rate() - error || closest > 1.001) wrong.add(chain.toString());
                figures = String.format(
                        Locale.ROOT,
                        "rate %.9f grid %.9f error %.1e excess %.4f m %d distance/bound %.3f",
                        certificate.rate(),
                        grid.rate(),
                        error,
                        excess,
                        certificate.steps(),
                        closest);
            }
            System.out.printf(Locale.ROOT, "%d %.1f s %s | %s%n", seed, seconds, figures, chain);
        }
        System.out.println(sharp + " of " + geometric + " are sharp");
        assertThat(wrong).isEmpty();
        assertThat(sharp).isGreaterThanOrEqualTo((int) Math.ceil(0.95 * geometric));
    }

    private static double error(GridChain fine, GridChain coarse) {
        return Math.abs(fine.rate() - coarse.rate()) + 2e-4 * (1 - fine.rate());
    }

    /** The largest ratio of the grid's distance to either bound, from each quantile, after 1, 2, 4, … 1024 steps. */
    static double closest(Certificate certificate, GridChain grid, double error) {
        double closest =
                certificate.shortRun().map(other -> closest(other, grid, error)).orElse(0.0);
        for (Certificate.Row row : certificate.quantiles()) {
            int start = grid.nearest(row.x());
            double logConstant = certificate.weight().logConstant(grid.state(start));
            for (int level = 0; level <= 10; level++) {
                double logBound = logConstant + (1 << level) * Math.log(certificate.rate() + error);
                closest = Math.max(closest, Math.exp(grid.logDistance(start, level) - logBound));
            }
        }
        return closest;
    }
}
