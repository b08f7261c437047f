package org.mixrate.finite.curvature;

import java.util.Arrays;
import org.mixrate.chain.finite.SparseRows;

/**
 * Which of a hub's neighbours lie within one or two hops of any state. The hub and its neighbours have places from 0, and
 * sets of places are bits in arrays of longs. Memory grows with the edges near the hub, not with the square of its degree.
 */
final class TwoHopIndex {
    static final int NOWHERE = -1;
    /** The most longs kept of sets within two hops. */
    private static final int REMEMBERED = 1 << 21;

    /** An int for each of so many states takes 256 KB, which a second-level cache holds. */
    private static final int CACHED_STATES = 1 << 16;

    private final SparseRows links;
    private final int[] place;
    /** The places next to a state form a linked list of the words that are not 0. Word 0 of the pool is empty. */
    private final int[] firstWord;

    private int[] nextWord = new int[64];
    private int[] wordIndex = new int[64];
    private long[] wordBits = new long[64];
    private int pooled;

    /** The states next to any place, also as bits, which stay in the cache where a large graph's lists do not. */
    private final int[] touched;

    private final long[] touchedBits;
    private int touchedCount;

    /** Where in the memo a state's set starts; 0 if it is not there. */
    private final int[] memoStart;

    private final int[] memoised;
    private int memoisedCount;
    private long[] memo = new long[64];

    private int hub = NOWHERE;
    private int words;

    TwoHopIndex(SparseRows links) {
        this.links = links;
        place = new int[links.size()];
        firstWord = new int[links.size()];
        touched = new int[links.size()];
        touchedBits = new long[links.size() / Long.SIZE + 1];
        memoStart = new int[links.size()];
        memoised = new int[links.size()];
        Arrays.fill(place, NOWHERE);
    }

    int hub() {
        return hub;
    }

    /** The hub's own place is the last. */
    int places() {
        return links.length(hub) + 1;
    }

    int words() {
        return words;
    }

    int place(int state) {
        return place[state];
    }

    void centreOn(int state) {
        for (int i = 0; i < touchedCount; i++) {
            firstWord[touched[i]] = 0;
            touchedBits[touched[i] >>> 6] = 0;
        }
        if (hub != NOWHERE) {
            place[hub] = NOWHERE;
            for (int k = links.start(hub); k < links.end(hub); k++) place[links.column(k)] = NOWHERE;
        }
        touchedCount = 0;
        pooled = 1;
        forget();
        hub = state;
        words = (places() + Long.SIZE - 1) / Long.SIZE;
        // Sinks take sources in the order of their places, and should leave for last those that many can reach.
        long[] byDegree = new long[links.length(hub)];
        for (int i = 0; i < byDegree.length; i++) {
            int near = links.column(links.start(hub) + i);
            byDegree[i] = (long) links.length(near) << Integer.SIZE | near;
        }
        Arrays.sort(byDegree);
        for (int i = 0; i < byDegree.length; i++) enter((int) byDegree[i], i);
        enter(hub, places() - 1);
    }

    private void enter(int state, int at) {
        place[state] = at;
        if (pooled + links.length(state) > wordBits.length) {
            int capacity = pooled + pooled / 2 + links.length(state);
            nextWord = Arrays.copyOf(nextWord, capacity);
            wordIndex = Arrays.copyOf(wordIndex, capacity);
            wordBits = Arrays.copyOf(wordBits, capacity);
        }
        int index = at / Long.SIZE;
        long bit = 1L << at;
        for (int k = links.start(state), end = links.end(state); k < end; k++) {
            int near = links.column(k);
            int word = isSparse() && !isTouched(near) ? 0 : firstWord[near];
            if (word != 0 && wordIndex[word] == index) {
                wordBits[word] |= bit;
                continue;
            }
            if (word == 0) touched[touchedCount++] = near;
            touchedBits[near >>> 6] |= 1L << near;
            nextWord[pooled] = word;
            wordIndex[pooled] = index;
            wordBits[pooled] = bit;
            firstWord[near] = pooled++;
        }
    }

    /** Whether the lists are too long for the cache, and so few states are touched that testing their bits pays. */
    private boolean isSparse() {
        return place.length > CACHED_STATES && touchedCount < place.length / 16;
    }

    private boolean isTouched(int state) {
        return (touchedBits[state >>> 6] & 1L << state) != 0;
    }

    private void forget() {
        for (int i = 0; i < memoisedCount; i++) memoStart[memoised[i]] = 0;
        memoisedCount = 0;
    }

    /** Adds the places next to a state to the set that starts at this offset. */
    void addAdjacent(int state, long[] set, int offset) {
        int word = firstWord[state];
        do {
            set[offset + wordIndex[word]] |= wordBits[word];
            word = nextWord[word];
        } while (word != 0);
    }

    /** Fills a set with the places within two hops of a state. Bits past the last place may be set too. */
    void withinTwo(int state, long[] set, int offset) {
        if (place[state] != NOWHERE) {
            Arrays.fill(set, offset, offset + words, -1L);
            return;
        }
        if (memoStart[state] == 0) remember(state);
        for (int i = 0, start = memoStart[state]; i < words; i++) set[offset + i] = memo[start + i];
    }

    private void remember(int state) {
        if ((memoisedCount + 1L) * words > REMEMBERED) forget();
        int start = 1 + memoisedCount * words;
        if (start + words > memo.length) memo = Arrays.copyOf(memo, 2 * (start + words));
        memoised[memoisedCount++] = state;
        memoStart[state] = start;
        int end = links.end(state);
        boolean sparse = isSparse();
        if (words == 1 && !sparse) {
            long set = wordBits[firstWord[state]];
            for (int k = links.start(state); k < end; k++) set |= wordBits[firstWord[links.column(k)]];
            memo[start] = set;
            return;
        }
        Arrays.fill(memo, start, start + words, 0);
        addAdjacent(state, memo, start);
        for (int k = links.start(state); k < end; k++) {
            int near = links.column(k);
            if (!sparse || isTouched(near)) addAdjacent(near, memo, start);
        }
    }
}
