package org.mixrate.proof;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.finite.transport.Transport;
import org.mixrate.numerics.Progress;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.verifier.FiniteVerifier;
import org.mixrate.proof.verifier.JsonTree;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.finite.FiniteRate;

/** Turns the metric of a finite chain's numerical rate into a certificate, with an exact flow for each pair. */
final class FiniteProofSearch {
    /** The table of distances then takes at most 130 MB. */
    private static final int MOST_STATES = 4000;

    /** With more states than this, the numerical metric is made of paths along the chain's moves or its own links. */
    private static final int FEW_STATES = 300;

    /** Two sums of the same lengths may differ by this share. */
    private static final double ROUNDING = 1e-14;

    private final FiniteChain chain;
    private final FiniteRate.Contraction contraction;
    private final Progress progress;
    private final List<SortedMap<Integer, BigDecimal>> rows = new ArrayList<>();
    private final List<BigDecimal> sums = new ArrayList<>();
    private final double[][] distances;

    FiniteProofSearch(FiniteChain chain, FiniteRate numerical, Progress progress) {
        this.chain = chain;
        this.progress = progress;
        contraction = numerical.certificate().orElseThrow();
        limit(chain.size(), MOST_STATES, "states");
        limit(3.0 * chain.size() * chain.metric().links().entries(), FiniteVerifier.MOST_WORK, "exact operations");
        distances = new double[chain.size()][];
    }

    private static void limit(double amount, long most, String what) {
        if (amount > most) throw new ProofException(ProofReason.PAST_VERIFIER_LIMIT.of(most, what));
    }

    Map<String, Object> run() {
        List<Object> written = new ArrayList<>();
        for (int x = 0; x < chain.size(); x++) {
            Checkpoint.pass(progress);
            rows.add(ExactRows.row(chain.transitions(), x));
            sums.add(rows.get(x).values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
            distances[x] = contraction.distances().apply(x);
            List<Object> row = new ArrayList<>();
            rows.get(x).forEach((y, weight) -> row.addAll(List.of(BigDecimal.valueOf(y), text(weight))));
            written.add(row);
        }
        Map<String, Object> matrix =
                CertificateText.object("states", chain.states(), "rows", written, "links", links());
        List<Object> pairs = pairs();
        FiniteVerifier.Derived derived = FiniteVerifier.derive(
                new JsonTree("", CertificateText.object("chain", matrix, "pairs", pairs)),
                () -> Checkpoint.pass(progress));
        if (derived.rate().compareTo(BigDecimal.ONE) >= 0)
            throw new ProofException(
                    ProofReason.ENCLOSURE_TOO_WIDE.of(derived.rate().doubleValue()));
        return CertificateText.object(
                "space",
                "finite",
                "chain",
                matrix,
                "rate",
                CertificateText.rate(derived.rate(), 5),
                "constant",
                CertificateText.constant(derived.constant()),
                "pairs",
                pairs);
    }

    private static String text(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return shortest.scale() < 0 && shortest.scale() > -10 ? shortest.toPlainString() : shortest.toString();
    }

    private List<Object> links() {
        SparseRows own = chain.metric().links();
        List<Object> links = new ArrayList<>();
        for (int x = 0; x < chain.size(); x++) {
            for (int k = own.start(x); k < own.end(x); k++) {
                if (own.column(k) > x)
                    links.add(List.of(
                            BigDecimal.valueOf(x),
                            BigDecimal.valueOf(own.column(k)),
                            text(ExactRows.decimal(own.value(k)))));
            }
        }
        return links;
    }

    /** For each state, the later ones that it is paired with. Paths along these give the metric. */
    private List<SortedSet<Integer>> partners() {
        List<SortedSet<Integer>> partners = new ArrayList<>();
        for (int x = 0; x < chain.size(); x++) partners.add(new TreeSet<>());
        for (int x = 0; x < chain.size(); x++) {
            if (chain.size() <= FEW_STATES) {
                for (int y = x + 1; y < chain.size(); y++)
                    if (isDirect(x, y)) partners.get(x).add(y);
                continue;
            }
            for (SparseRows links :
                    List.of(chain.metric().links(), chain.transitions().moves())) {
                for (int k = links.start(x); k < links.end(x); k++)
                    partners.get(Math.min(x, links.column(k))).add(Math.max(x, links.column(k)));
            }
        }
        return partners;
    }

    /** Whether no other state lies on a shortest path between two. */
    private boolean isDirect(int x, int y) {
        double distance = distances[x][y];
        for (int z = 0; z < chain.size(); z++) {
            double first = distances[x][z];
            double second = distances[y][z];
            if (z != x
                    && z != y
                    && Math.max(first, second) < distance * (1 - ROUNDING)
                    && first + second <= distance * (1 + ROUNDING)) return false;
        }
        return true;
    }

    private List<Object> pairs() {
        List<Object> pairs = new ArrayList<>();
        List<SortedSet<Integer>> partners = partners();
        long values = 0;
        for (int x = 0; x < chain.size(); x++) {
            progress.report("exact flows from state " + (x + 1) + " of " + chain.size());
            for (int y : partners.get(x)) {
                Checkpoint.pass(progress);
                List<Object> flow = flow(x, y);
                values += 5 + flow.size();
                limit((double) values, JsonTree.MOST_VALUES, "values in a certificate");
                String length = text(ExactRows.decimal(distances[x][y]));
                pairs.add(List.of(BigDecimal.valueOf(x), BigDecimal.valueOf(y), length, flow));
            }
        }
        return pairs;
    }

    /** The routes of the best plan in floating point, with masses that balance exactly. */
    private List<Object> flow(int x, int y) {
        SortedMap<Integer, BigDecimal> surplus = new TreeMap<>();
        rows.get(x).forEach((z, weight) -> surplus.put(z, weight.multiply(sums.get(y))));
        rows.get(y)
                .forEach((z, weight) ->
                        surplus.merge(z, weight.multiply(sums.get(x)).negate(), BigDecimal::add));
        int[] sources = withSign(surplus, 1);
        int[] sinks = withSign(surplus, -1);
        List<Object> flow = new ArrayList<>();
        if (sources.length == 0) return flow;

        double[][] costs = new double[sources.length][sinks.length];
        for (int i = 0; i < sources.length; i++) {
            for (int j = 0; j < sinks.length; j++) costs[i][j] = distances[sources[i]][sinks[j]];
        }
        Deque<Transport.Shipment> routes =
                new ArrayDeque<>(Transport.solve(shares(surplus, sources), shares(surplus, sinks), costs)
                        .shipments());
        int[] leaving = new int[sources.length];
        int[] arriving = new int[sinks.length];
        for (Transport.Shipment route : routes) {
            leaving[route.source()]++;
            arriving[route.sink()]++;
        }
        // The routes form a forest, so one always ends in a leaf, and the leaf's balance fixes its mass.
        for (int passed = 0; !routes.isEmpty(); ) {
            Transport.Shipment route = routes.remove();
            if (leaving[route.source()] > 1 && arriving[route.sink()] > 1 && passed++ <= routes.size()) {
                routes.add(route);
                continue;
            }
            passed = 0;
            leaving[route.source()]--;
            arriving[route.sink()]--;
            ship(surplus, sources[route.source()], sinks[route.sink()], flow);
        }
        // Rounding can hide a tiny mass from the plan.
        int[] unmet = withSign(surplus, -1);
        for (int source : withSign(surplus, 1)) {
            for (int sink : unmet) ship(surplus, source, sink, flow);
        }
        return flow;
    }

    private static int[] withSign(SortedMap<Integer, BigDecimal> surplus, int sign) {
        return surplus.entrySet().stream()
                .filter(entry -> entry.getValue().signum() == sign)
                .mapToInt(Map.Entry::getKey)
                .toArray();
    }

    private static double[] shares(Map<Integer, BigDecimal> surplus, int[] states) {
        List<BigDecimal> masses = Arrays.stream(states)
                .mapToObj(z -> surplus.getOrDefault(z, BigDecimal.ZERO))
                .toList();
        BigDecimal total = masses.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return masses.stream()
                .mapToDouble(mass -> mass.divide(total, MathContext.DECIMAL128).doubleValue())
                .toArray();
    }

    /** Ships as much as the source has and the sink lacks. */
    private static void ship(Map<Integer, BigDecimal> surplus, int from, int to, List<Object> flow) {
        BigDecimal mass = surplus.getOrDefault(from, BigDecimal.ZERO)
                .min(surplus.getOrDefault(to, BigDecimal.ZERO).negate());
        if (mass.signum() == 0) return;
        surplus.merge(from, mass.negate(), BigDecimal::add);
        surplus.merge(to, mass, BigDecimal::add);
        flow.addAll(List.of(BigDecimal.valueOf(from), BigDecimal.valueOf(to), text(mass)));
    }
}
