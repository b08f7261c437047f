package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.ProofReason;

/** Checks the certificate of a finite chain in exact arithmetic (section 8). Only its last quotients are rounded, upward. */
public final class FiniteVerifier {
    /** The most work that a certificate may ask for, in operations on short decimals. It is under a minute. */
    public static final long MOST_WORK = 200_000_000L;

    private static final MathContext UPWARD = new MathContext(40, RoundingMode.CEILING);

    /** A state, with a weight, a length or a distance. */
    private record Entry(int state, BigDecimal value) {}

    private record Shipment(int pair, int to, BigDecimal mass) {}

    /**
     * Upper bounds on the rate and the constant.
     *
     * @param pair the place of the pair that contracts least
     */
    public record Derived(BigDecimal rate, BigDecimal constant, int pair) {}

    private final int size;
    private final List<List<Entry>> rows = new ArrayList<>();
    private final List<BigDecimal> sums = new ArrayList<>();
    private final List<List<Entry>> ownLinks;
    private final List<List<Entry>> pairLinks;
    private final List<List<Shipment>> shipmentsFrom;

    /** For each pair, its length times S(x) S(y). */
    private final List<BigDecimal> units = new ArrayList<>();

    /** The most digits that any number has before its point, and after it. */
    private int before;

    private int after;

    private FiniteVerifier(JsonTree certificate) {
        JsonTree chain = certificate.get("chain");
        size = chain.get("states").list().size();
        List<JsonTree> links = chain.get("links").list();
        List<JsonTree> pairs = certificate.get("pairs").list();
        Refusals.wellFormed(
                size > 1 && chain.get("rows").list().size() == size, "it needs two states or more, each with a row");
        // A row is read once for each of its pairs, and has at most as many entries as there are states.
        double work = (double) size * (2.0 * size + 2.0 * links.size() + 4.0 * pairs.size());
        Refusals.limit(work, MOST_WORK, "exact operations");
        ownLinks = lists();
        pairLinks = lists();
        shipmentsFrom = lists();
        for (JsonTree row : chain.get("rows").list()) readRow(row.list());
        for (JsonTree link : links) link(link.list(3), ownLinks);
        for (JsonTree pair : pairs) link(pair.list(4), pairLinks);
        Refusals.limit(work * Math.pow(1 + (before + after) / 100.0, 2), MOST_WORK, "exact operations");
        for (JsonTree pair : pairs) readFlow(pair.list(4));
    }

    private <T> List<List<T>> lists() {
        List<List<T>> lists = new ArrayList<>();
        for (int x = 0; x < size; x++) lists.add(new ArrayList<>());
        return lists;
    }

    private int state(JsonTree number) {
        return number.whole(size - 1);
    }

    private BigDecimal positive(JsonTree number) {
        BigDecimal value = number.exact();
        Refusals.wellFormed(value.signum() > 0, "a weight, a length or a mass is not positive");
        before = Math.max(before, value.precision() - value.scale());
        after = Math.max(after, value.scale());
        return value;
    }

    private void readRow(List<JsonTree> items) {
        Refusals.wellFormed(
                !items.isEmpty() && items.size() % 2 == 0 && items.size() / 2 <= size,
                "a row must list states, each with its weight");
        List<Entry> row = new ArrayList<>();
        for (int k = 0; k < items.size(); k += 2) row.add(new Entry(state(items.get(k)), positive(items.get(k + 1))));
        rows.add(row);
        sums.add(row.stream().map(Entry::value).reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    private void link(List<JsonTree> items, List<List<Entry>> links) {
        int x = state(items.get(0));
        int y = state(items.get(1));
        BigDecimal length = positive(items.get(2));
        links.get(x).add(new Entry(y, length));
        links.get(y).add(new Entry(x, length));
    }

    /** Checks that a pair's flow turns the row of x into the row of y, and files its shipments by their source. */
    private void readFlow(List<JsonTree> pair) {
        int x = state(pair.get(0));
        int y = state(pair.get(1));
        List<JsonTree> flow = pair.get(3).list();
        Refusals.wellFormed(flow.size() % 3 == 0, "a flow must list sources, each with its sink and its mass");
        Map<Integer, BigDecimal> surplus = new HashMap<>();
        for (Entry entry : rows.get(x)) surplus.merge(entry.state, entry.value.multiply(sums.get(y)), BigDecimal::add);
        for (Entry entry : rows.get(y))
            surplus.merge(entry.state, entry.value.multiply(sums.get(x)).negate(), BigDecimal::add);
        for (int k = 0; k < flow.size(); k += 3) {
            int from = state(flow.get(k));
            int to = state(flow.get(k + 1));
            BigDecimal mass = positive(flow.get(k + 2));
            surplus.merge(from, mass.negate(), BigDecimal::add);
            surplus.merge(to, mass, BigDecimal::add);
            shipmentsFrom.get(from).add(new Shipment(units.size(), to, mass));
        }
        Refusals.wellFormed(
                surplus.values().stream().allMatch(left -> left.signum() == 0),
                "the flow of its states " + x + " and " + y + " does not turn the one's row into the other's");
        units.add(positive(pair.get(2)).multiply(sums.get(x)).multiply(sums.get(y)));
    }

    /** The lengths of the shortest paths from a state, by Dijkstra's method. */
    private BigDecimal[] distances(List<List<Entry>> links, int from) {
        BigDecimal[] best = new BigDecimal[size];
        best[from] = BigDecimal.ZERO;
        PriorityQueue<Entry> queue = new PriorityQueue<>(Comparator.comparing(Entry::value));
        queue.add(new Entry(from, BigDecimal.ZERO));
        while (!queue.isEmpty()) {
            Entry nearest = queue.remove();
            if (nearest.value.compareTo(best[nearest.state]) > 0) continue;
            for (Entry link : links.get(nearest.state)) {
                BigDecimal length = nearest.value.add(link.value);
                if (best[link.state] != null && best[link.state].compareTo(length) <= 0) continue;
                best[link.state] = length;
                queue.add(new Entry(link.state, length));
            }
        }
        Refusals.wellFormed(!Arrays.asList(best).contains(null), "its links or its pairs do not join all states");
        return best;
    }

    /** What a certificate's chain, pairs and flows establish, whatever it claims. */
    public static Derived derive(JsonTree certificate, Runnable checkpoint) {
        return new FiniteVerifier(certificate).derive(checkpoint);
    }

    private Derived derive(Runnable checkpoint) {
        BigDecimal[] costs = new BigDecimal[units.size()];
        Arrays.fill(costs, BigDecimal.ZERO);
        BigDecimal diameter = BigDecimal.ZERO;
        // The largest d₀ / d so far, as a fraction.
        BigDecimal numerator = BigDecimal.ZERO;
        BigDecimal denominator = BigDecimal.ONE;
        for (int from = 0; from < size; from++) {
            checkpoint.run();
            BigDecimal[] own = distances(ownLinks, from);
            BigDecimal[] d = distances(pairLinks, from);
            for (Shipment shipment : shipmentsFrom.get(from))
                costs[shipment.pair] = costs[shipment.pair].add(shipment.mass.multiply(d[shipment.to]));
            for (int to = 0; to < from; to++) {
                diameter = diameter.max(d[to]);
                if (own[to].multiply(denominator).compareTo(numerator.multiply(d[to])) > 0) {
                    numerator = own[to];
                    denominator = d[to];
                }
            }
        }
        BigDecimal rate = BigDecimal.ZERO;
        int worst = 0;
        for (int pair = 0; pair < costs.length; pair++) {
            if (costs[pair].compareTo(rate.multiply(units.get(pair))) <= 0) continue;
            rate = costs[pair].divide(units.get(pair), UPWARD);
            worst = pair;
        }
        return new Derived(rate, numerator.multiply(diameter).divide(denominator, UPWARD), worst);
    }

    static Theorem verify(JsonTree certificate, BigDecimal rate, Runnable checkpoint) {
        BigDecimal constant = certificate.get("constant").decimal();
        FiniteVerifier verifier = new FiniteVerifier(certificate);
        Derived derived = verifier.derive(checkpoint);
        if (derived.rate.compareTo(rate) > 0)
            throw new ProofException(ProofReason.RATE_NOT_ESTABLISHED.of(
                    rate.toString(), "for its pair number " + (derived.pair + 1), derived.rate.doubleValue()));
        if (derived.constant.compareTo(constant) > 0)
            throw new ProofException(ProofReason.CONSTANT_NOT_ESTABLISHED.of(
                    "C", Verifier.text(constant), derived.constant.doubleValue()));
        return new Theorem(
                "the certificate's transition matrix on " + verifier.size
                        + " states, with distances measured along its links,",
                false,
                rate,
                Verifier.text(constant));
    }
}
