package org.mixrate.proof;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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
    private static final double WORK_AT_FULL_SLACK = 7.5e6;

    private static final double WIDEST_WINDOW = 0x1p26;
    private static final double NEGLIGIBLE = 1e-12;
    private static final int FIRST_LEVEL = 1;
    private static final int RAY_LEVEL = 4;
    private static final int FIRST_CELLS = 16;
    private static final int MOST_ROUNDS = 60;
    private static final double NARROWEST = 1e-9;

    /** A round tries to shrink the worst loss to the first of these shares that the work allows. */
    private static final double[] SHRINKAGES = {0.33, 0.5, 0.7, 0.85};

    /** The grid may take up this share of the loss that a cell is allowed. */
    private static final double GRID_SHARE = 0.65;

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

    /** Its bound is NaN until it is enclosed. */
    private record Cell(double lo, double hi, int level, double bound) {
        double middle() {
            return (lo + hi) / 2;
        }
    }

    LineProofSearch(ChainText chain, Rate numerical, double slack, Workers workers, Progress progress) {
        this.chain = chain;
        this.workers = workers;
        this.progress = progress;
        // A proof is about a single step, so it starts from the best weight for one.
        var found = numerical.certificate().orElseThrow();
        estimate = found.singleStep()
                .map(single -> single.rate())
                .orElse(numerical.rate().orElseThrow());
        allowance = slack * (1 - estimate);
        numericalWeight = WeightTable.of(found.oneStep().orElse(found), allowance / 50);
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
        Checkpoint.pass(progress);
        work += 2.0 * bounds.rayWork(level);
        return new Setting(table, bounds, window, cutoff, level, Math.max(bounds.ray(-1, level), bounds.ray(1, level)));
    }

    /** Refines the worst cells, round by round, until all are within the allowance or the work is spent. */
    private List<Cell> cells(Setting setting) {
        LineBounds bounds = setting.bounds;
        double[] cuts = firstCuts(setting);
        List<Cell> cells = enclose(
                bounds,
                IntStream.range(1, cuts.length)
                        .mapToObj(i -> new Cell(cuts[i - 1], cuts[i], FIRST_LEVEL, Double.NaN))
                        .toList());
        double goal = Math.max(estimate + allowance, setting.rays);
        for (int round = 0; round < MOST_ROUNDS && worst(cells) > goal; round++) {
            progress.report("enclosing one step on " + cells.size() + " cells: " + (float) worst(cells));
            Optional<List<Cell>> plan = plan(bounds, cells, goal);
            if (plan.isEmpty()) break;
            cells = enclose(bounds, plan.get());
        }
        return cells;
    }

    /** The cells of the most ambitious next round that the work allows. */
    private Optional<List<Cell>> plan(LineBounds bounds, List<Cell> cells, double goal) {
        double excess = worst(cells) - estimate;
        double[] targets = DoubleStream.of(SHRINKAGES)
                .map(share -> Math.max(goal, Math.min(2, estimate + share * excess)))
                .toArray();
        // The bound at a cell's middle alone shows how much of the loss is due to the grid.
        List<Cell> middles = cells.stream()
                .map(cell ->
                        cell.bound > targets[0] ? new Cell(cell.middle(), cell.middle(), cell.level, Double.NaN) : cell)
                .toList();
        if (work + workOf(bounds, middles) > budget) return Optional.empty();
        List<Cell> probes = enclose(bounds, middles);
        for (double target : targets) {
            List<Cell> plan = IntStream.range(0, cells.size())
                    .mapToObj(i -> parts(cells.get(i), probes.get(i).bound, target))
                    .flatMap(List::stream)
                    .toList();
            if (work + workOf(bounds, plan) <= budget) return Optional.of(plan).filter(next -> !next.equals(cells));
        }
        return Optional.empty();
    }

    /** Cuts a cell and refines its grid so as to reach the target, if each loses in proportion to its width. */
    private List<Cell> parts(Cell cell, double atMiddle, double target) {
        if (cell.bound <= target) return List.of(cell);
        double room = target - estimate;
        double gridLoss = atMiddle - estimate;
        int level = cell.level;
        for (; gridLoss > GRID_SHARE * room && level < Math.min(cell.level + 2, LineBounds.FINEST_LEVEL); level++)
            gridLoss /= 2;
        double needed = (cell.bound - atMiddle) / Math.max(room - gridLoss, room / 4);
        int pieces = cell.bound > 2 ? 2 : (int) Math.max(level > cell.level ? 1 : 2, Math.min(6, Math.ceil(needed)));
        double width = (cell.hi - cell.lo) / pieces;
        if (width < NARROWEST * Math.max(1, Math.abs(cell.lo))) return List.of(cell);
        List<Cell> parts = new ArrayList<>();
        for (int k = 0; k < pieces; k++)
            parts.add(new Cell(
                    cell.lo + k * width, k + 1 == pieces ? cell.hi : cell.lo + (k + 1) * width, level, Double.NaN));
        return parts;
    }

    private static double workOf(LineBounds bounds, List<Cell> cells) {
        return cells.stream()
                .filter(cell -> Double.isNaN(cell.bound))
                .mapToDouble(cell -> bounds.cellWork(cell.lo, cell.hi, cell.level))
                .sum();
    }

    /** Gives a bound to each cell that lacks one. */
    private List<Cell> enclose(LineBounds bounds, List<Cell> cells) {
        work += workOf(bounds, cells);
        Cell[] found = cells.toArray(Cell[]::new);
        workers.forEach(found.length, i -> {
            Checkpoint.pass(progress);
            Cell cell = found[i];
            if (Double.isNaN(cell.bound))
                found[i] = new Cell(cell.lo, cell.hi, cell.level, bounds.cell(cell.lo, cell.hi, cell.level));
        });
        return List.of(found);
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
                "space",
                "line",
                "chain",
                text,
                "rate",
                CertificateText.rate(new BigDecimal(bound), 3),
                "constant",
                constant,
                "centre",
                setting.table.centre(),
                "scale",
                setting.table.scale(),
                "weight",
                setting.table.json(),
                "cutoff",
                BigDecimal.valueOf(setting.cutoff),
                "cuts",
                cuts,
                "levels",
                levels);
    }
}
