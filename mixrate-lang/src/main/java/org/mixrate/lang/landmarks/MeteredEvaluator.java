package org.mixrate.lang.landmarks;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.FormulaEvaluator;

/** Evaluates some nodes at the points of a search, and charges its {@link SearchBudget}. */
final class MeteredEvaluator {
    /** What a node costs to differentiate and compile, and what it costs more in a lane that is redone. */
    private static final int COMPILING = 300;

    private static final int REDOING = 12;
    private static final int BATCH = 512;

    private final SearchBudget budget;
    private final FormulaEvaluator evaluator;
    private final int outputs;
    private final double laneCost;
    private final double redoCost;

    MeteredEvaluator(SearchBudget budget, Support support, Node... roots) {
        this.budget = budget;
        FormulaCode program = new FormulaCode(roots);
        evaluator = new FormulaEvaluator(program, support);
        outputs = roots.length;
        double cost = 0;
        for (Node node : Node.schedule(roots)) cost += cost(node);
        laneCost = cost;
        redoCost = cost + REDOING * program.size();
        budget.spend((double) COMPILING * program.size());
    }

    /** Whether the budget is enough for so many points, if none is redone. */
    boolean affords(double points) {
        return budget.allows(points * laneCost);
    }

    /** The values of each node at the points; null if the budget runs out. */
    double @Nullable [][] at(double[] x) {
        if (!affords(x.length)) return null;
        double[][] values = new double[outputs][x.length];
        double[][] batch = new double[outputs][Math.min(BATCH, x.length)];
        for (int start = 0; start < x.length; start += BATCH) {
            int count = Math.min(BATCH, x.length - start);
            if (!affords(count)) return null;
            long before = evaluator.redone();
            evaluator.run(count, Arrays.copyOfRange(x, start, start + count), batch);
            budget.spend(count * laneCost + (evaluator.redone() - before) * redoCost);
            for (int k = 0; k < outputs; k++) System.arraycopy(batch[k], 0, values[k], start, count);
        }
        return values;
    }

    private static double cost(Node node) {
        return switch (node.op()) {
            case CONSTANT, INPUT, ADD, SUB, MUL, ABSORBING_MUL, ABS, MAX, MIN, INTEGER_POW -> 0.5;
            case DIV, ABSORBING_DIV, SQRT, SELECT, LESS, LESS_EQUAL, SIGN, LOG_RATIO, GAMMA_DEVIANCE -> 1;
            case EXP, LOG, LOG1P, POW, LOG_SUM_EXP, INV_LOGIT, EQUAL, FLOOR, ROUND -> 4;
            case STIRLING_REST -> 8;
            case LGAMMA, TGAMMA -> 100;
            case POLYGAMMA -> 400;
            default -> 25;
        };
    }
}
