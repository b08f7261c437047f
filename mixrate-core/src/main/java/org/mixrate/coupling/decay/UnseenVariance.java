package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Quantity;
import org.mixrate.coupling.moments.ImportancePoints;
import org.mixrate.coupling.moments.JointLaw;
import org.mixrate.coupling.moments.MomentCheck;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.math.Vectors;
import org.mixrate.reason.Reason;

/** What a run's blocks cannot show: moments that do not exist, values too rare to be seen, and rare long stays. */
final class UnseenVariance {
    private final SpaceChain chain;
    private final Observables observables;
    private final List<String> names;
    private final Budget budget;
    private final StateFunctions functions;
    private final Optional<Quantity> random;
    private @Nullable MomentCheck check;
    private @Nullable MomentCheck withScores;
    private @Nullable List<ImportancePoints.Region> regions;

    /** Those from which {@link #withScores} measures sizes. */
    private double[] centres;

    UnseenVariance(SpaceChain chain, Observables observables, Budget budget) {
        this.chain = chain;
        this.observables = observables;
        this.budget = budget;
        names = observables.names();
        random = observables.random();
        functions = new StateFunctions(
                chain.kernel(),
                names.size(),
                observables::reader,
                chain.reference().draws());
        centres = Vectors.of(names.size(), functions::centre);
    }

    private MomentCheck check() {
        if (check == null) check = new MomentCheck(functions, names, chain.reference(), budget);
        return check;
    }

    /** The check of a random quantity in which its scores vary. In the other they keep one value. */
    private MomentCheck withScores() {
        if (random.isEmpty()) return check();
        if (withScores != null) return withScores;
        JointLaw joint = new JointLaw(Readout.of(chain.kernel(), random.get().names()), chain.reference(), budget);
        StateFunctions scored = new StateFunctions(
                joint.kernel, 1, Observables.of(joint.readout, random.get())::reader, joint.reference.draws());
        centres = new double[] {scored.centre(0)};
        withScores = new MomentCheck(scored, names, joint.reference, budget);
        return withScores;
    }

    /** By name, the functions without a variance, each with the reason. */
    Map<String, Reason> lacks() {
        Map<String, Reason> lacks = new LinkedHashMap<>();
        double[] everything = Vectors.filled(names.size(), Double.POSITIVE_INFINITY);
        for (MomentCheck one : random.isEmpty() ? List.of(check()) : List.of(check(), withScores())) {
            List<MomentCheck.Finding> findings = one.findings(everything);
            for (int j = 0; j < findings.size(); j++) {
                String name = names.get(j);
                findings.get(j).lack().ifPresent(lack -> lacks.put(name, lack.reason(name)));
            }
        }
        return lacks;
    }

    /** The same for all those whose mean has no finite σ². A rough answer makes no search. */
    Map<String, Reason> obstacles(Precision precision) {
        Map<String, Reason> obstacles = precision == Precision.ROUGH ? new LinkedHashMap<>() : lacks();
        if (obstacles.size() < names.size())
            new CentralLimit(chain, functions, names)
                    .failures(budget.branch(-1))
                    .forEach(obstacles::putIfAbsent);
        return obstacles;
    }

    /**
     * For each function, what some blocks have missed.
     *
     * @param variances the part of Var f beyond the values that they have held
     * @param rare what that adds to σ²
     * @param slow what long stays add to σ²
     * @param place the stay that adds the most
     * @param trap a place that held a chain for as long as stays count
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Missed(double[] variances, double[] rare, double[] slow, Optional<double[]> place, Optional<double[]> trap) {
        static Missed nothing(int count) {
            return new Missed(
                    new double[count], new double[count], new double[count], Optional.empty(), Optional.empty());
        }
    }

    /** Stays count for up to {@code horizon} steps. */
    Missed missedBy(List<BatchMeans> blocks, double horizon) {
        if (regions == null) regions = check().outskirts();
        MomentCheck whole = withScores();
        double[] seen = Vectors.of(names.size(), j -> blocks.get(j).farthestFrom(centres[j]));
        double[] variances = whole.unseenVariances(seen);
        // Rare values are taken to persist as the others do, but not to cancel as they may.
        double[] rare = Vectors.of(
                seen.length,
                j -> variances[j] * Math.max(1, blocks.get(j).time().value()));
        List<ImportancePoints.Region> all = new ArrayList<>(regions);
        all.addAll(check().windows(blocks.get(0).steps()));
        Sojourns sojourns = new Sojourns(chain, observables, functions, all, blocks, horizon, budget);
        double[] slow = Vectors.of(seen.length, j -> {
            // The stays that the run has not met hold the unseen values, which count only once.
            double unmet = Math.max(0, sojourns.unmet[j] - rare[j]);
            // Missing them is one more error of chance, so it adds in quadrature. An upper limit counts a part twice.
            double error = blocks.get(j).longRunVariance().error();
            return sojourns.beyond[j] + (Math.hypot(error, 2 * unmet) - error) / 2;
        });
        return new Missed(variances, rare, slow, sojourns.worst(), sojourns.trap());
    }
}
