package org.mixrate.validation;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mixrate.Convergence;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Model;
import org.mixrate.lang.Formula;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.Profile;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceProfile;

/** How often the 95% brackets on W(x) and on κ(x, y) in R^d miss the truth; see docs/calibration.md. */
@Tag("slow")
class BracketCalibrationTest {
    private static final long BUDGET = 2_000_000;

    /** What rounding leaves of a closed form. */
    private static final double ROUNDING = 1e-9;

    /** The truths are W at x, and κ between x and y. */
    @SuppressWarnings("ArrayRecordComponent")
    record Case(String name, SpaceConvergence chain, double[] x, double[] y, Estimate w, Estimate kappa) {}

    static List<Supplier<Case>> cases() {
        return List.of(
                () -> linear("a rotation with a stretch", new double[][] {{0.4, -0.9}, {0.5, 0.3}}),
                () -> linear("a Jordan block at 0.7", new double[][] {{0.7, 1}, {0, 0.7}}),
                () -> rotated(Rotated.update("x = uniform_rng(0, 1.4) * x + normal_rng(0, 1);"), 1, -2),
                () -> rotated(Rotated.update("x = normal_rng(0.3, 0.6) * x + normal_rng(0, 1);"), 1, 2),
                () -> rotated(Rotated.update("x = lognormal_rng(-1, 1) * x + normal_rng(0, 1);"), 2, 0.5),
                () -> rotated(Rotated.update("x = lognormal_rng(-2.5, 1.8) * x + 1;"), 2, 0.5),
                () -> rotated(Rotated.update("x = 1.5 * tanh(x) + normal_rng(0, 0.9);"), 0.3, -1),
                () -> rotated(Rotated.update("x = 0.5 * x + sqrt(1 + 0.3 * x^2) * normal_rng(0, 1);"), 2, -0.5),
                () -> rotated(Rotated.update("x = 0.4 * x + sqrt(1 + 0.1 * x^2) * student_t_rng(3, 0, 1);"), 3, 1),
                () -> rotated(Rotated.update("x = sin(x) * gamma_rng(0.5, 1) + normal_rng(0, 1);"), 0.5, 2),
                () -> rotated(Rotated.walk("gumbel", "0, 1", 2.5), 0.5, 2),
                () -> line("normal(0, 1)", "rwm(step=1.2)", 0.7, 2),
                () -> line("normal(0, 1)", "mala(step=1.3)", 1.5, -0.5),
                () -> line("normal(0, 1)", "hmc(step=1.1, leapfrogs=2)", 1, 2),
                () -> line("normal(0, 1)", "independence(normal(0.5, 1.6))", 1, -1),
                () -> line("logistic(0, 1)", "barker(step=2)", 1, 4),
                () -> line("gumbel(0, 1)", "mala(step=1.2)", -1, 1),
                () -> line("gumbel(0, 1)", "rwm(step=8)", 0.2, 1),
                () -> line("student_t(3, 0, 1)", "rwm(step=2)", 4, 1),
                () -> line("student_t(3, 0, 1)", "ula(step=0.9)", 2, 0.5),
                () -> line("cauchy(0, 1)", "hmc(step=0.6, leapfrogs=3)", 1, 3),
                () -> line("-x^4 / 4", "mala(step=1)", 2.2, 1),
                () -> line("-x^4 / 4", "mala(step=1)", 2.5, 2.6));
    }

    /** Two normal laws with one covariance are as far apart as their means, so W is the norm of the matrix. */
    private static Case linear(String name, double[][] matrix) {
        double[] x = {1, 2};
        double[] y = {-1, 0.5};
        double[] gap = new double[2];
        Lanes.difference(2, x, y, gap);
        double w = Math.sqrt(Matrices.largestEigenvalue(Matrices.times(Matrices.transpose(matrix), matrix)));
        double kappa = 1 - Matrices.norm(Matrices.times(matrix, gap)) / Matrices.norm(gap);
        return new Case(
                name, SpaceConvergence.of(Models.linear(matrix)), x, y, new Estimate(w, 0), new Estimate(kappa, 0));
    }

    /** The second point also lies 1 across the line, which adds to the distance and not to W1. */
    private static Case rotated(Rotated carried, double x, double y) {
        Estimate along = kappa(carried.line(), x, y);
        double share = Math.abs(x - y) / Math.hypot(x - y, 1);
        return new Case(
                carried.toString(),
                carried.inSpace(),
                Rotated.state(x, 0),
                Rotated.state(y, 1),
                w(carried.line(), x),
                new Estimate(1 - share * (1 - along.value()), along.error()));
    }

    /** A sampler on the line, forced through the simulation. */
    private static Case line(String target, String sampler, double x, double y) {
        Convergence line = Chains.of(target, sampler);
        return new Case(
                sampler + " on " + target + " at " + x,
                Models.plain(Model.of(Chains.target(target, null))).under(Formula.sampler(sampler)),
                new double[] {x},
                new double[] {y},
                w(line, x),
                kappa(line, x, y));
    }

    private static Estimate w(Convergence line, double x) {
        Profile.Figures figures = line.profile(x).points().get(0).figures().orElseThrow();
        return new Estimate(figures.w(), figures.error());
    }

    private static Estimate kappa(Convergence line, double x, double y) {
        return line.curvature(List.of(new Curvature.Pair(x, y)))
                .pairs()
                .get(0)
                .kappa()
                .orElseThrow();
    }

    private static Interval around(Estimate truth) {
        return new Interval(truth.value() - truth.error() - ROUNDING, truth.value() + truth.error() + ROUNDING);
    }

    /** An end that is missing bounds nothing. */
    private static Optional<Interval> bracket(SpaceProfile.Point point) {
        if (point.wLower().isEmpty() && point.wUpper().isEmpty()) return Optional.empty();
        return Optional.of(new Interval(point.wLower().orElse(0), point.wUpper().orElse(Double.MAX_VALUE)));
    }

    @Test
    void bracketsMissAtMostOnceInTen() {
        Coverage ws = new Coverage();
        Coverage kappas = new Coverage();
        for (Supplier<Case> supplier : cases()) {
            Case study = supplier.get();
            SpaceConvergence chain = study.chain.withBudget(BUDGET).withThreads(1);
            List<SpaceCurvature.Pair> pair =
                    List.of(new SpaceCurvature.Pair(DoubleList.boxed(study.x), DoubleList.boxed(study.y)));
            List<SpaceProfile.Point> points = Coverage.overSeeds(
                    seed -> chain.withSeed(seed).profile(study.x).points().get(0));
            List<Optional<Interval>> w =
                    points.stream().map(BracketCalibrationTest::bracket).toList();
            List<Optional<Interval>> kappa = Coverage.overSeeds(
                    seed -> chain.withSeed(seed).curvature(pair).pairs().get(0).kappa());
            Coverage.row(
                    study.name,
                    study.w.value(),
                    ws.add(study.name, around(study.w), w),
                    points.stream().filter(point -> point.wUpper().isEmpty()).count(),
                    study.kappa.value(),
                    kappas.add(study.name, around(study.kappa), kappa),
                    Coverage.withheld(kappa));
        }
        ws.check();
        kappas.check();
    }
}
