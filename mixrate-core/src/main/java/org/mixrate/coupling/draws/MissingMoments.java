package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.moments.JointLaw;
import org.mixrate.coupling.moments.MissingMoment;
import org.mixrate.coupling.moments.MomentCheck;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.TailShape;
import org.mixrate.math.Vectors;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** Takes from a summary the means and standard deviations that do not exist, or that its draws cannot estimate. */
final class MissingMoments {
    /**
     * A moment is withheld if values beyond all the draws would add this share to it. For a variance that is 15% of the
     * standard deviation. With 4,000 draws a lognormal law with σ = 1 is at a third of it, and one with σ = 2 far above.
     */
    private static final double UNSEEN_SHARE = 1.0 / 3;

    /** Values that no draw has seen are slight if they add less than this share to a constant output, or to 1. */
    private static final double SLIGHT = 1e-3;

    /** The standard errors by which a fitted tail must be too heavy, where the law itself showed nothing. */
    private static final double ERRORS = 3;

    /** The standard errors of caution, where the pilot run's draws already suggest a tail without a variance. */
    private static final double CAUTION = 1;

    /** The most outputs that a warning names. */
    private static final int MOST_NAMED = 4;

    final List<Reason> notes = new ArrayList<>();

    private final List<Sample.Summary> rows;
    private final Sample.Draws draws;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<MomentCheck.Finding> findings = new ArrayList<>();
    private final List<Optional<MissingMoment>> lacks = new ArrayList<>();

    /** The outputs that are constant in the draws, and change only slightly beyond them. That puts no draw in doubt. */
    private final BitSet slight = new BitSet();

    MissingMoments(
            SpaceChain chain, GeneratedDraws generated, Sample.Draws draws, List<Sample.Summary> rows, Budget budget) {
        this.rows = rows;
        this.draws = draws;
        Reference reference = chain.reference();
        for (int j = 0; j < rows.size(); j++) places.put(rows.get(j).name(), j);
        // What is not examined below keeps this finding.
        findings.addAll(
                Collections.nCopies(rows.size(), new MomentCheck.Finding(Optional.empty(), 0, 0, false, false)));
        GeneratedQuantities all = generated.readout.generated();
        List<String> random = generated.representatives(draws);
        List<String> fixed = all.names().stream()
                .filter(name -> !all.isRandom(name) || random.contains(name))
                .toList();
        examine(
                chain.kernel(),
                new Readout(chain.kernel(), all.only(fixed)),
                0,
                reference,
                name -> !all.isRandom(name),
                budget);
        if (!random.isEmpty()) {
            JointLaw joint = new JointLaw(new Readout(chain.kernel(), all.only(random)), reference, budget);
            examine(
                    joint.kernel,
                    joint.readout,
                    chain.kernel().outputs().size(),
                    joint.reference,
                    joint::covers,
                    budget);
            shareInArrays(random);
        }
        notes.addAll(MomentCheck.omissions(generated.readout.names(), findings));
        for (int j = 0; j < rows.size(); j++) {
            Optional<MissingMoment> lack = findings.get(j).lack();
            lacks.add(
                    findings.get(j).bounded()
                            ? lack
                            : MissingMoment.lower(
                                    lack, drawn(reference, rows.get(j).name(), column(draws, j), lack.isPresent())));
        }
        if (!slight.isEmpty())
            notes.add(DrawsReason.CONSTANT_CAN_CHANGE.of(
                    listed(slight.stream().mapToObj(j -> rows.get(j).name()).toList())));
    }

    /** Examines the readout's rows from {@code first} on. A function's law is {@code whole} unless some scores are held. */
    private void examine(
            SpaceKernel kernel,
            Readout readout,
            int first,
            Reference reference,
            Predicate<String> whole,
            Budget budget) {
        List<String> names = readout.names().stream().skip(first).toList();
        int[] own = names.stream().mapToInt(this::place).toArray();
        StateFunctions functions = new StateFunctions(kernel, own.length, new Rows(readout, first), reference.draws());
        double[] seen = Vectors.of(
                own.length,
                j -> Arrays.stream(sizes(own[j], functions.centre(j))).max().orElseThrow());
        List<MomentCheck.Finding> found = new MomentCheck(functions, names, reference, budget).findings(seen);
        for (int j = 0; j < own.length; j++) {
            MomentCheck.Finding finding = found.get(j);
            boolean isWhole = whole.test(names.get(j));
            Optional<MissingMoment> lack =
                    MissingMoment.lower(findings.get(own[j]).lack(), finding.lack());
            Optional<MissingMoment> rare =
                    isWhole ? unseen(finding, sizes(own[j], functions.centre(j))) : Optional.empty();
            boolean isSlight =
                    seen[j] == 0 && finding.unseenVariance() < SLIGHT * Math.max(1, Math.pow(functions.centre(j), 2));
            slight.set(own[j], rare.isPresent() && lack.isEmpty() && isSlight);
            if (!slight.get(own[j])) lack = MissingMoment.lower(lack, rare);
            findings.set(
                    own[j],
                    new MomentCheck.Finding(lack, 0, 0, isWhole && finding.bounded(), isWhole && finding.complete()));
        }
    }

    /** A readout's rows from {@code first} on. */
    private record Rows(Readout readout, int first) implements StateFunctions.Readers {
        @Override
        public Function<Batch, double[][]> of(int lanes) {
            return readout.reader(lanes).andThen(all -> Arrays.copyOfRange(all, first, all.length));
        }

        @Override
        public Function<Batch, double[][]> ofFirst(int count, int lanes) {
            return first > 0 || count > readout.kernel().outputs().size()
                    ? of(lanes)
                    : new Readout(readout.kernel(), GeneratedQuantities.none()).reader(lanes);
        }
    }

    /** The elements that were not examined lack what one of their array's representatives does. */
    private void shareInArrays(List<String> representatives) {
        Map<String, Integer> lowest = new HashMap<>();
        for (String name : representatives)
            findings.get(place(name))
                    .lack()
                    .ifPresent(lack -> lowest.merge(GeneratedQuantities.variable(name), lack.order(), Math::min));
        for (int j = 0; j < rows.size(); j++) {
            Integer order = lowest.get(GeneratedQuantities.variable(rows.get(j).name()));
            if (order == null
                    || findings.get(j).complete()
                    || findings.get(j).lack().isPresent()) continue;
            MissingMoment lack = new MissingMoment(order, MissingMoment.Cause.FAMILY, Double.NaN);
            findings.set(j, new MomentCheck.Finding(Optional.of(lack), 0, 0, false, false));
        }
    }

    private int place(String name) {
        return Objects.requireNonNull(places.get(name));
    }

    private static double[] column(Sample.Draws draws, int output) {
        return Vectors.of(draws.count(), draw -> draws.value(draw, output));
    }

    private double[] sizes(int output, double centre) {
        return Vectors.map(column(draws, output), value -> Math.abs(value - centre));
    }

    private static Optional<MissingMoment> unseen(MomentCheck.Finding finding, double[] sizes) {
        double first = Arrays.stream(sizes).average().orElseThrow();
        double second = Arrays.stream(sizes).map(size -> size * size).average().orElseThrow();
        if (!(finding.unseenVariance() > UNSEEN_SHARE * second)) return Optional.empty();
        return Optional.of(new MissingMoment(
                finding.unseenMean() > UNSEEN_SHARE * first ? 1 : 2, MissingMoment.Cause.UNSEEN, Double.NaN));
    }

    /** A tail that builds up over many steps, or a pole that no line meets, shows only in the draws. */
    private static Optional<MissingMoment> drawn(Reference reference, String name, double[] values, boolean known) {
        Optional<HeavyTail> suspect = reference.tail().filter(tail -> tail.drawn() && tail.index() <= 2);
        if (known && suspect.isEmpty()) return Optional.empty();
        double index = suspect.filter(tail -> tail.coordinate().equals(name))
                .map(HeavyTail::index)
                .orElseGet(() ->
                        1 / Math.max(0, TailShape.upperLimit(values, suspect.isPresent() ? CAUTION : -ERRORS)));
        return MissingMoment.of(MissingMoment.Cause.DRAWS, index);
    }

    List<Sample.Summary> rows() {
        List<Sample.Summary> kept = new ArrayList<>();
        for (int j = 0; j < rows.size(); j++) {
            Sample.Summary row = rows.get(j);
            // A slight change is still the whole mean of an output that is otherwise about 0.
            if (slight.get(j)) row = row.withoutMoments(Math.abs(row.mean()) < 1 ? 1 : 2);
            Optional<MissingMoment> lack = lacks.get(j);
            kept.add(lack.isPresent() ? row.withoutMoments(lack.get().order()) : row);
        }
        return kept;
    }

    /** A warning for the outputs without a mean, and one for those that lack only a standard deviation. */
    List<Reason> warnings() {
        List<Reason> warnings = new ArrayList<>();
        for (int order = 1; order <= 2; order++) {
            List<String> names = new ArrayList<>();
            Reason why = null;
            for (int j = 0; j < rows.size(); j++) {
                Optional<MissingMoment> lack = lacks.get(j);
                if (lack.isEmpty() || lack.get().order() != order) continue;
                names.add(rows.get(j).name());
                if (why == null && lack.get().cause() != MissingMoment.Cause.FAMILY)
                    why = lack.get().reason(rows.get(j).name());
            }
            if (why != null) warnings.add(DrawsReason.MOMENTS_WITHHELD.of(listed(names), why));
            else if (!names.isEmpty()) warnings.add(DrawsReason.MOMENTS_OF_ARRAY_WITHHELD.of(listed(names)));
        }
        return warnings;
    }

    private static Object listed(List<String> names) {
        int last = names.size() - 1;
        if (last == 0) return names.get(0);
        if (last < MOST_NAMED) return DrawsReason.NAMES_IN_FULL.of(names.subList(0, last), names.get(last));
        return DrawsReason.NAMES_IN_PART.of(names.subList(0, MOST_NAMED - 1), names.size() - MOST_NAMED + 1);
    }
}
