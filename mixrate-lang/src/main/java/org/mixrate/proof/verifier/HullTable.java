package org.mixrate.proof.verifier;

/** Gives the hull of any run of some ranges in constant time, so that the work of a box does not depend on the weight. */
final class HullTable {
    /** Entry [k][i] is the hull of the 2^k ranges from number i on. */
    private final Range[][] runs;

    HullTable(Range[] ranges) {
        runs = new Range[floorLog2(ranges.length) + 1][];
        runs[0] = ranges.clone();
        for (int k = 1; k < runs.length; k++) {
            runs[k] = new Range[ranges.length + 1 - (1 << k)];
            for (int i = 0; i < runs[k].length; i++) runs[k][i] = runs[k - 1][i].hull(runs[k - 1][i + (1 << (k - 1))]);
        }
    }

    private static int floorLog2(int n) {
        return 31 - Integer.numberOfLeadingZeros(n);
    }

    /** Both ends are included. Two runs that may overlap cover them. */
    Range of(int first, int last) {
        int k = floorLog2(last + 1 - first);
        return runs[k][first].hull(runs[k][last + 1 - (1 << k)]);
    }
}
