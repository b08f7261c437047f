package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.PilotReason;

/**
 * A short run that began in a scale's other mode, and stayed apart from the pilot's draws. It serves where Laplace's method cannot
 * trace a {@link ScaleProfile}, as for Laplace effects or a covariance matrix.
 *
 * @param scale in which it lies beyond the draws
 * @param logOdds of its mass to theirs: for each, the mean of log π plus the entropy of a fitted normal law
 */
record RivalRun(Snapshots draws, LogScale scale, double logOdds) {
    private static final int CHAINS = 32;
    private static final int MOST_WINDOWS = 24;
    private static final int LEAPFROGS = 16;

    /** The far start has its scales so many units larger, a factor of a million. */
    private static final double FAR = 14;

    private static final int MOST_STEPS = 120;

    /** Effects that the data would pull so far that log π falls by this, for each coordinate, are held by a neck. */
    private static final double HELD = 10;

    /** In standard deviations of the draws. The chains of a run must differ, and stay within a neck. */
    private static final double JITTER = 1e-6;

    /** A normal law's entropy is taken to be wrong by up to this much for each coordinate. */
    private static final double ERROR_OF_A_COORDINATE = 0.25;

    /** The heaviest that may hold mass, in one of these necks or out of it. */
    static Optional<RivalRun> find(
            PooledModel density, List<Neck> necks, Reference home, Whitening whitening, Budget budget) {
        double logMass = logMass(home.draws(), whitening);
        List<RivalRun> rivals = new ArrayList<>();
        for (Neck neck : necks) {
            List<LogScale> scales = neck.scales;
            LogScale first = scales.get(0);
            Optional<double[]> inNeck =
                    neck.peak().filter(x -> isBeyond(first.moved(x, -1)[first.coordinate()], first, home));
            for (Optional<double[]> start : List.of(outOfNeck(density, scales, home), inNeck)) {
                if (start.isEmpty()) continue;
                budget.progress().report("looking for other modes");
                Adaptation run = run(density, start.get(), home.moments().sd, budget.branch(rivals.size()));
                Snapshots trace = run.measure(LEAPFROGS, Pilot.LOOKS / 2, 1);
                scales.stream()
                        .filter(scale -> isBeyond(Statistics.quantile(trace.x[scale.coordinate()], 0.5), scale, home))
                        .findFirst()
                        .ifPresent(scale ->
                                rivals.add(new RivalRun(trace, scale, logMass(trace, run.whitening()) - logMass)));
            }
        }
        return rivals.stream()
                .filter(rival -> rival.logOdds > -rival.margin())
                .max(Comparator.comparingDouble(RivalRun::logOdds));
    }

    private static double logMass(Snapshots draws, Whitening whitening) {
        return Statistics.quantile(draws.logDensity, 0.5) + whitening.logDeterminant();
    }

    private double margin() {
        return ERROR_OF_A_COORDINATE * draws.x.length - Math.log(ModeSearch.NEGLIGIBLE);
    }

    /** Whether the pilot's draws surely hold no mass beside it. */
    boolean prevails() {
        return logOdds > margin();
    }

    /** The reference, in doubt. The odds are too rough to be stated. */
    Reference against(PooledModel density, Reference home) {
        double[] x = Lanes.column(draws.x, 0);
        int k = scale.coordinate();
        x[k] = Statistics.quantile(draws.x[k], 0.5);
        double middle = (x[k] + home.spheres().centre()[k]) / 2;
        OtherMode mode = OtherMode.along(
                k,
                middle,
                x[k] + Math.copySign(ScaleStretch.OPEN, x[k] - middle),
                x,
                OtherMode.UNWEIGHED,
                home.draws());
        String place = new Location(density.states(), home.moments(), x).along(k);
        return home.withPeaks(List.of(mode)).withDoubt(PilotReason.SCALE_MODE_NOT_WEIGHED.of(place));
    }

    private static boolean isBeyond(double value, LogScale scale, Reference home) {
        return Arrays.stream(home.draws().x[scale.coordinate()]).allMatch(drawn -> drawn < value)
                || Arrays.stream(home.draws().x[scale.coordinate()]).allMatch(drawn -> drawn > value);
    }

    /** The conditional mode under very large scales, if the data pull the effects far there. */
    private static Optional<double[]> outOfNeck(PooledModel density, List<LogScale> scales, Reference home) {
        double[] far = LogScale.moved(scales, home.spheres().centre(), -FAR);
        double[] units = home.moments().sd.clone();
        for (LogScale scale : scales) units[scale.coordinate()] = 0;
        Lbfgs climb = new Lbfgs(new double[far.length], Lbfgs.FLAT * Lbfgs.FLAT);
        for (int step = 0; step < MOST_STEPS && !climb.isDone(); step++) {
            States at = density.at(Lanes.single(Vectors.of(far.length, k -> far[k] + units[k] * climb.trial()[k])));
            climb.tell(at.logDensity[0], Vectors.of(far.length, k -> units[k] * at.gradient[k][0]));
        }
        double[] top = Vectors.of(far.length, k -> far[k] + units[k] * climb.top()[k]);
        double back = density.at(Lanes.single(LogScale.moved(scales, top, FAR))).logDensity[0];
        boolean held =
                Double.isFinite(climb.height()) && back < Statistics.mean(home.draws().logDensity) - HELD * far.length;
        return held ? Optional.of(top) : Optional.empty();
    }

    private static Adaptation run(PooledModel density, double[] start, double[] spreads, Budget budget) {
        Streams streams = Streams.of(budget.branch(-1).seed());
        double[][] x = new double[start.length][];
        Arrays.setAll(x, k -> Vectors.of(CHAINS, i -> start[k] + JITTER * spreads[k] * streams.normal(0)));
        Adaptation run = new Adaptation(density, x, CHAINS, start.length <= Pilot.MOST_DENSE, budget);
        for (int window = 0; window < MOST_WINDOWS; window++) {
            if (run.learn(Math.min(LEAPFROGS, 4 + window))) break;
        }
        run.adaptSteps(LEAPFROGS, Pilot.LOOKS / 2);
        return run;
    }
}
