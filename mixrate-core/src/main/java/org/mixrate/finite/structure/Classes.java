package org.mixrate.finite.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.Transitions;

/** The communicating classes of a chain, in the order of their first states. */
public final class Classes {
    private final Transitions transitions;
    private final SparseRows moves;
    private final int[] classOf;
    private final int[] placeOf;
    private final List<int[]> members = new ArrayList<>();
    private final List<int[]> closed = new ArrayList<>();

    public Classes(Transitions transitions) {
        this.transitions = transitions;
        moves = transitions.moves();
        int size = transitions.size();
        classOf = leaders();
        placeOf = new int[size];
        int[] counts = new int[size];
        for (int x = 0; x < size; x++) placeOf[x] = counts[classOf[x]]++;
        int[][] byLeader = new int[size][];
        for (int x = 0; x < size; x++) {
            if (placeOf[x] == 0) {
                byLeader[classOf[x]] = new int[counts[classOf[x]]];
                members.add(byLeader[classOf[x]]);
            }
            byLeader[classOf[x]][placeOf[x]] = x;
        }
        for (int[] states : members) {
            if (isClosed(states)) closed.add(states);
        }
    }

    /** Kosaraju's two searches: in the reverse order of finishing, each search against the moves finds one class. */
    private int[] leaders() {
        int size = moves.size();
        int[] finished = new int[size];
        int[] stack = new int[size];
        int[] cursor = new int[size];
        Arrays.fill(cursor, -1);
        for (int start = 0, done = 0; start < size; start++) {
            if (cursor[start] >= 0) continue;
            cursor[start] = moves.start(start);
            stack[0] = start;
            for (int top = 0; top >= 0; ) {
                int x = stack[top];
                if (cursor[x] == moves.end(x)) {
                    finished[done++] = stack[top--];
                    continue;
                }
                int y = moves.column(cursor[x]++);
                if (cursor[y] >= 0) continue;
                cursor[y] = moves.start(y);
                stack[++top] = y;
            }
        }
        SparseRows back = moves.pattern().transposed();
        int[] leader = new int[size];
        Arrays.fill(leader, -1);
        for (int i = size - 1; i >= 0; i--) {
            if (leader[finished[i]] >= 0) continue;
            stack[0] = finished[i];
            leader[finished[i]] = finished[i];
            for (int top = 0; top >= 0; ) {
                int x = stack[top--];
                for (int k = back.start(x); k < back.end(x); k++) {
                    if (leader[back.column(k)] >= 0) continue;
                    leader[back.column(k)] = finished[i];
                    stack[++top] = back.column(k);
                }
            }
        }
        return leader;
    }

    private boolean isClosed(int[] states) {
        for (int x : states) {
            for (int k = moves.start(x); k < moves.end(x); k++) {
                if (classOf[moves.column(k)] != classOf[x]) return false;
            }
        }
        return true;
    }

    /** The states of each class. */
    public List<int[]> all() {
        return members;
    }

    /** Those that no move leaves. There is at least one. */
    public List<int[]> closed() {
        return closed;
    }

    /** The states that the chain leaves for good. */
    public int[] transients() {
        boolean[] recurrent = new boolean[classOf.length];
        for (int[] states : closed) recurrent[classOf[states[0]]] = true;
        return IntStream.range(0, classOf.length)
                .filter(x -> !recurrent[classOf[x]])
                .toArray();
    }

    /** The chain's matrix within one class, with the states numbered from 0. */
    public Block block(int[] states) {
        Entries inside = new Entries(true);
        double[] stay = new double[states.length];
        for (int x : states) {
            stay[placeOf[x]] = transitions.stay(x);
            for (int k = moves.start(x); k < moves.end(x); k++) {
                int y = moves.column(k);
                if (classOf[y] == classOf[x]) inside.add(placeOf[x], placeOf[y], transitions.probability(x, k));
            }
        }
        return new Block(inside.summed(states.length), stay, isClosed(states));
    }
}
