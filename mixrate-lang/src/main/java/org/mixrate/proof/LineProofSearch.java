package org.mixrate.proof;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.DoubleStream;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.verifier.ExponentialWeight;
import org.mixrate.proof.verifier.LineBounds;
import org.mixrate.proof.verifier.LineVerifier;
import org.mixrate.proof.verifier.StepTerms;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.Rate;

/**
 * Chooses what a certificate on the line is free to choose: the weight, the window, the cutoff and the cells. Its
 * constants are matters of judgement, and none affects whether a proof is valid.
 */
final class LineProofSearch {
    /** The limit on the search's work is this over the square of the slack, and at most the verifier's. */
    private static final double WORK_AT_FULL_SLACK = 3e6;

    private static final double WIDEST_WINDOW = 0x1p26;
    private static final double NEGLIGIBLE = 1e-12;
    private static final int FIRST_LEVEL = 1;
    private static final int RAY_LEVEL = 4;
    private static final int FIRST_CELLS = 16;

    private final ChainText chain;
    private final WeightTable numericalWeight;
    private final StepTerms step;
    private final double estimate;
    private final double allowance;
    private final double budget;
    private final Workers workers;
    private final Progress progress;
    private double work;

    /** A weight with a window, and the bound on the two rays beyond it. */
    private record Setting(WeightTable table, LineBounds bounds, double window, int cutoff, int level, double rays) {}

    private record Cell(double lo, double hi, int level, double bound) {}

    LineProofSearch(ChainText chain, Rate numerical, double slack, Workers workers, Progress progress) {
        this.chain = chain;
        this.workers = workers;
        this.progress = progress;
        estimate = numerical.rate().orElseThrow();
        allowance = slack * (1 - estimate);
        numericalWeight = WeightTable.of(numerical.certificate().orElseThrow(), allowance / 50);
        step = new StepTerms(chain, numericalWeight.centre(), numericalWeight.scale());
        budget = Math.min(LineVerifier.MOST_WORK, WORK_AT_FULL_SLACK / (slack * slack));
    }

    Map<String, Object> run() {
        progress.report("enclosing the tails");
        // A growing weight has no finite mean where the size of the noise grows with the state.
        Setting setting = setting(numericalWeight)
                .or(() -> setting(numericalWeight.constant()))
                .orElseThrow(() -> new ProofException(ProofReason.TAIL_NOT_ENCLOSED.of()));
        List<Cell> cells = cells(setting);
        double bound = Math.max(setting.rays, worst(cells));
        if (bound >= 1) throw new ProofException(ProofReason.ENCLOSURE_TOO_WIDE.of(bound));
        return certificate(setting, cells, bound);
    }

    /** Widens the window until the rays contract as well as the rest should, or stop improving. */
    private Optional<Setting> setting(WeightTable table) {
        ExponentialWeight weight = table.weight();
        Setting best = null;
        int cutoff = 8;
        for (double window = 32; window <= WIDEST_WINDOW && work < budget; window *= 2) {
            if (window <= table.reach()) continue;
            LineBounds bounds = new LineBounds(step, weight, window, cutoff);
            while (bounds.farNoise() > NEGLIGIBLE && cutoff < Math.min(window, LineBounds.MOST_CUTOFF))
                bounds = new LineBounds(step, weight, window, ++cutoff);
            Setting next = rays(table, bounds, window, cutoff, RAY_LEVEL);
            if (next.rays < 2 && best != null && next.rays > best.rays - allowance / 10) {
                // Further out it is no better, so what is left is the coarseness of the grid.
                Setting fine = refined(best);
                if (fine.rays < 1) return Optional.of(fine);
            }
            if (best == null || next.rays < best.rays) best = next;
            if (best.rays <= estimate + allowance) return Optional.of(best);
        }
        return Optional.ofNullable(best).map(this::refined).filter(found -> found.rays < 1);
    }

    /** Halves the grid of the rays for as long as that can bring them within the allowance, or below 1. */
    private Setting refined(Setting coarse) {
        Setting setting = coarse;
        while (setting.rays > estimate + allowance && setting.level < LineBounds.FINEST_LEVEL && work < budget) {
            Setting finer = rays(setting.table, setting.bounds, setting.window, setting.cutoff, setting.level + 1);
            double gain = setting.rays - finer.rays;
            setting = finer;
            if (!(gain > allowance / 10 && finer.rays - 2 * gain < 1)) break;
        }
        return setting;
    }

    private Setting rays(WeightTable table, LineBounds bounds, double window, int cutoff, int level) {
        work += 2.0 * bounds.rayWork(level);
        return new Setting(table, bounds, window, cutoff, level, Math.max(bounds.ray(-1, level), bounds.ray(1, level)));
    }

    /** Refines the worst cells, round by round, until all are within the allowance or the work is spent. */
    private List<Cell> cells(Setting setting) {
        LineBounds bounds = setting.bounds;
        List<Cell> cells = new ArrayList<>();
        double[] cuts = firstCuts(setting);
        for (int i = 1; i < cuts.length; i++) cells.add(cell(bounds, cuts[i - 1], cuts[i], FIRST_LEVEL));
        double goal = Math.max(estimate + allowance, setting.rays);
        while (worst(cells) > goal) {
            progress.report("enclosing one step on " + cells.size() + " cells: " + (float) worst(cells));
            double threshold = Math.max(goal, Math.min(2, (worst(cells) + estimate) / 2));
            List<Cell> before = cells;
            for (Cell cell : before) {
                if (cell.bound > threshold) work += 3.0 * bounds.cellWork(cell.level);
            }
            if (work > budget) break;
            AtomicReferenceArray<List<Cell>> parts = new AtomicReferenceArray<>(before.size());
            workers.forEach(before.size(), i -> {
                Cell cell = before.get(i);
                parts.set(i, cell.bound > threshold ? refine(bounds, cell, goal) : List.of(cell));
            });
            cells = new ArrayList<>();
            for (int i = 0; i < before.size(); i++) {
                if (parts.get(i).isEmpty()) return before;
                cells.addAll(parts.get(i));
            }
        }
        return cells;
    }

    /** Equal cells among the knots, and then cells that double in width. */
    private static double[] firstCuts(Setting setting) {
        double inner = Math.scalb(1.0, Math.getExponent(setting.table.reach()));
        return DoubleStream.concat(
                        DoubleStream.iterate(0, u -> u < inner, u -> u + 2 * inner / FIRST_CELLS),
                        DoubleStream.iterate(inner, u -> u <= setting.window, u -> 2 * u))
                .flatMap(u -> u == 0 ? DoubleStream.of(0) : DoubleStream.of(-u, u))
                .sorted()
                .toArray();
    }

    /**
     * Halves the cell or its grid, whichever loses more. The bound at its middle alone shows what the grid loses.
     * Empty if neither can help.
     */
    private List<Cell> refine(LineBounds bounds, Cell cell, double goal) {
        double middle = cell.lo / 2 + cell.hi / 2;
        double atMiddle = bounds.cell(middle, middle, cell.level);
        boolean finest = cell.level == LineBounds.FINEST_LEVEL;
        if (!finest && !(cell.bound - atMiddle > atMiddle - estimate))
            return List.of(cell(bounds, cell.lo, cell.hi, cell.level + 1));
        if ((finest && atMiddle > goal) || middle == cell.lo || middle == cell.hi) return List.of();
        return List.of(cell(bounds, cell.lo, middle, cell.level), cell(bounds, middle, cell.hi, cell.level));
    }

    private static Cell cell(LineBounds bounds, double lo, double hi, int level) {
        return new Cell(lo, hi, level, bounds.cell(lo, hi, level));
    }

    private static double worst(List<Cell> cells) {
        return cells.stream().mapToDouble(Cell::bound).max().orElseThrow();
    }

    private Map<String, Object> certificate(Setting setting, List<Cell> cells, double bound) {
        Map<String, Object> constant = CertificateText.object();
        double[] constants = setting.bounds.constants(bound);
        for (int i = 0; i < constants.length; i++) {
            if (Double.isInfinite(constants[i])) throw new ProofException(ProofReason.TAIL_NOT_ENCLOSED.of());
            constant.put(LineVerifier.CONSTANTS.get(i), CertificateText.constant(new BigDecimal(constants[i])));
        }
        List<BigDecimal> cuts = new ArrayList<>(List.of(BigDecimal.valueOf(-setting.window)));
        List<BigDecimal> levels = new ArrayList<>(List.of(BigDecimal.valueOf(setting.level)));
        for (Cell cell : cells) {
            cuts.add(BigDecimal.valueOf(cell.hi));
            levels.add(BigDecimal.valueOf(cell.level));
        }
        levels.add(BigDecimal.valueOf(setting.level));
        Map<String, Object> text = switch (chain.kind()) {
            case TARGET -> CertificateText.object("target", chain.formula(), "sampler", chain.sampler());
            case LOG_DENSITY -> CertificateText.object("logDensity", chain.formula(), "sampler", chain.sampler());
            case UPDATE -> CertificateText.object("update", chain.formula());
        };
        return CertificateText.object(
                "space", "line",
                "chain", text,
                "rate", CertificateText.rate(new BigDecimal(bound), 3),
                "constant", constant,
                "centre", setting.table.centre(),
                "scale", setting.table.scale(),
                "weight", setting.table.json(),
                "cutoff", BigDecimal.valueOf(setting.cutoff),
                "cuts", cuts,
                "levels", levels);
    }
}
