package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Update;

/** What an update gives on one lane. */
record Step(double landing, double byX, double byNoise, double logWeight, double logWeightByX) {
    static Step of(Update update, double x, int inner, double... draws) {
        Update.Outcomes out = outcomes(update, x, inner, draws);
        return new Step(
                out.landing[0], out.landingByX[0], out.landingByNoise[0], out.logWeight[0], out.logWeightByX[0]);
    }

    static Update.Outcomes outcomes(Update update, double x, int inner, double... draws) {
        Update.Outcomes out = new Update.Outcomes(update.switches());
        update.evaluator().differentiate(1, new double[] {x}, lane(draws), inner, out);
        return out;
    }

    static double[] range(Update update, double x, int draw, double... earlier) {
        double[] lowest = new double[1];
        double[] highest = new double[1];
        update.evaluator().range(1, new double[] {x}, lane(earlier), draw, lowest, highest);
        return new double[] {lowest[0], highest[0]};
    }

    static double simulate(Update update, double x, double... scores) {
        double[] next = new double[1];
        update.evaluator().simulate(1, new double[] {x}, lane(scores), next);
        return next[0];
    }

    static Optional<String> fault(Update update, double x, double... draws) {
        return update.evaluator().fault(x, draws, false);
    }

    private static double[][] lane(double[] draws) {
        double[][] lane = new double[draws.length][];
        for (int d = 0; d < draws.length; d++) lane[d] = new double[] {draws[d]};
        return lane;
    }
}
