package org.mixrate.coupling.moments;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/** What the {@link ConditionalLines} show of some functions: their tails, their poles, and the moments of values that no run has seen. */
final class LineScan {
    /** The lines take about one part in so many of the budget. */
    private static final int BUDGET_SHARE = 128;

    /** The operations that it takes to compute one function at one point, and to examine it, as measured. */
    private static final int COST_OF_A_FUNCTION = 100;

    /** The numbers of directions that are read whatever the budget, and at most. */
    private static final int FEWEST = 16;

    private static final int MOST = 128;

    /** If there are too many directions, they are ranked by the second moments at these distances. */
    private static final double[] SCREEN = {-30, -6, 0, 6, 30};

    /** An unseen variance below this share of a function's squared scale changes no verdict. */
    private static final double SLIGHT = 0.05;

    /**
     * A function that is infinite on this share of a line has no mean. Farther out that may be rounding, as when a
     * probability becomes 1 before its logit is taken. The share is a matter of judgement.
     */
    private static final double LEAST_MASS_AT_INFINITY = 1e-9;

    /** For each function, the least tail index at the ends of the lines. */
    final double[] tails;

    /** For each function, the least tail index of its poles. */
    final double[] poles;

    /** As {@code [order − 1][function]}, the part of E|f − centre|^order that comes from unseen sizes. */
    final double[][] unseen;

    /** For each function, its largest size on any line. */
    final double[] largest;

    private final int[] directions;
    private final ConditionalLines lines;
    private final StateFunctions functions;
    private final double[] seen;

    /** {@code seen} holds, for each function, the largest distance from its centre that a run has seen. */
    LineScan(ConditionalLines lines, StateFunctions functions, double[] seen, Budget budget) {
        this.lines = lines;
        this.functions = functions;
        this.seen = seen;
        double[] grid = Section.grid(lines.length());
        double reading =
                1 + (double) COST_OF_A_FUNCTION * seen.length / (double) (functions.kernel.cost() + Budget.OVERHEAD);
        double affordable = (double) budget.evaluations()
                / BUDGET_SHARE
                / (reading * ConditionalLines.DRAWS * grid.length * lines.work());
        directions = choose(lines, functions, seen, (int) Math.max(FEWEST, Math.min(MOST, affordable)), budget);
        double[][][] found = new double[directions.length][][];
        budget.workers().forEach(directions.length, i -> {
            budget.checkpoint();
            found[i] = read(directions[i], grid);
        });
        tails = TailIndex.none(seen.length);
        poles = TailIndex.none(seen.length);
        unseen = new double[2][seen.length];
        largest = new double[seen.length];
        for (double[][] direction : found) {
            for (int j = 0; j < seen.length; j++) {
                if (direction[0][j] < tails[j]) tails[j] = direction[0][j];
                if (direction[1][j] < poles[j]) poles[j] = direction[1][j];
                if (direction[2][j] > unseen[0][j]) unseen[0][j] = direction[2][j];
                if (direction[3][j] > unseen[1][j]) unseen[1][j] = direction[3][j];
                largest[j] = Math.max(largest[j], direction[4][j]);
            }
        }
    }

    boolean isComplete() {
        return directions.length == lines.count();
    }

    /** Up to so many directions, and if they are not all, those with the largest second moments far out. */
    static int[] choose(ConditionalLines lines, StateFunctions functions, double[] seen, int most, Budget budget) {
        if (lines.count() <= most) return IntStream.range(0, lines.count()).toArray();
        double[] minusLogMoments = Vectors.filled(lines.count(), Double.POSITIVE_INFINITY);
        budget.workers().forEach(minusLogMoments.length, direction -> {
            budget.checkpoint();
            Section section = lines.section(direction, 0, SCREEN, seen);
            for (int i = 0; i < SCREEN.length; i++) {
                double largest = 0;
                for (int j = 0; j < seen.length; j++) {
                    double size = section.sizes()[j][i] / (section.sizes()[j][SCREEN.length / 2] + functions.scales[j]);
                    if (size > largest) largest = size;
                }
                double logMoment = section.logDensity()[i] - section.highest() + 2 * Math.log(largest);
                if (SCREEN[i] != 0 && logMoment > -Double.MAX_VALUE)
                    minusLogMoments[direction] = Math.min(minusLogMoments[direction], -logMoment);
            }
        });
        return Arrays.copyOf(Statistics.order(minusLogMoments), most);
    }

    /** For each function, the tails' index, the poles', the two unseen moments and the largest size: medians over the draws, but any pole counts. */
    private double[][] read(int direction, double[] grid) {
        double[][][] figures = new double[5][seen.length][ConditionalLines.DRAWS];
        for (int draw = 0; draw < ConditionalLines.DRAWS; draw++) {
            // In a large model the last draw is spared where the others agree, since it could not move their median.
            if (draw > ConditionalLines.DRAWS / 2 && !isComplete() && showNothing(figures, draw)) {
                for (double[][] kind : figures) {
                    for (double[] own : kind) own[draw] = own[0];
                }
                continue;
            }
            int through = draw;
            Section section = lines.section(direction, draw, grid, seen);
            Poles near = new Poles(section, at -> lines.section(direction, through, at, seen), functions.scales);
            Section refined = Section.join(near.sections);
            double[] masses = refined.masses();
            for (int j = 0; j < seen.length; j++) {
                figures[0][j][draw] = section.index(j, functions.scales[j]);
                double[] sizes = refined.sizes()[j];
                figures[1][j][draw] = massAtInfinity(masses, sizes) > LEAST_MASS_AT_INFINITY ? 0 : near.indices[j];
                for (int i = 0; i < masses.length; i++) {
                    if (sizes[i] > figures[4][j][draw]) figures[4][j][draw] = sizes[i];
                    if (!(masses[i] > 0 && sizes[i] > seen[j] && Double.isFinite(sizes[i]))) continue;
                    figures[2][j][draw] += masses[i] * sizes[i];
                    figures[3][j][draw] += masses[i] * sizes[i] * sizes[i];
                }
            }
        }
        double[][] medians = new double[figures.length][seen.length];
        for (int kind = 0; kind < figures.length; kind++) {
            for (int j = 0; j < seen.length; j++) {
                Arrays.sort(figures[kind][j]);
                medians[kind][j] = figures[kind][j][kind == 1 ? 0 : ConditionalLines.DRAWS / 2];
            }
        }
        return medians;
    }

    /** Of the stretches on which a function is infinite, as the log of a count is at 0. A lone point has none. */
    private static double massAtInfinity(double[] masses, double[] sizes) {
        double mass = 0;
        for (int i = 1; i < masses.length; i++) {
            if (Double.isInfinite(sizes[i - 1]) && Double.isInfinite(sizes[i])) mass += (masses[i - 1] + masses[i]) / 2;
        }
        return mass;
    }

    /** Whether so many draws show neither a missing moment nor an unseen variance that counts. */
    private boolean showNothing(double[][][] figures, int draws) {
        for (int j = 0; j < seen.length; j++) {
            double slight = SLIGHT * functions.scales[j] * functions.scales[j];
            for (int draw = 0; draw < draws; draw++) {
                double index = Math.min(figures[0][j][draw], figures[1][j][draw]);
                if (MissingMoment.rulesOut(index, 2) || figures[3][j][draw] > slight) return false;
            }
        }
        return true;
    }
}
