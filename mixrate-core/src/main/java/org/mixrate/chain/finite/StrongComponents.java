package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The strongly connected components of some moves, in the order of their first states. */
public final class StrongComponents {
    private final SparseRows moves;
    private final int[] leaderOf;
    private final int[] placeOf;
    private final List<int[]> members = new ArrayList<>();

    public StrongComponents(SparseRows moves) {
        this.moves = moves;
        int size = moves.size();
        leaderOf = leaders(moves);
        placeOf = new int[size];
        int[] counts = new int[size];
        for (int x = 0; x < size; x++) placeOf[x] = counts[leaderOf[x]]++;
        int[][] byLeader = new int[size][];
        for (int x = 0; x < size; x++) {
            if (placeOf[x] == 0) {
                byLeader[leaderOf[x]] = new int[counts[leaderOf[x]]];
                members.add(byLeader[leaderOf[x]]);
            }
            byLeader[leaderOf[x]][placeOf[x]] = x;
        }
    }

    /** Kosaraju's two searches: in the reverse order of finishing, each search against the moves finds one component. */
    private static int[] leaders(SparseRows moves) {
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

    /** The states of each component, in ascending order. */
    public List<int[]> all() {
        return members;
    }

    public boolean areTogether(int x, int y) {
        return leaderOf[x] == leaderOf[y];
    }

    /** The place of a state within its component, from 0. */
    public int place(int x) {
        return placeOf[x];
    }

    /** Whether no move leaves this component. */
    public boolean isClosed(int[] states) {
        for (int x : states) {
            for (int k = moves.start(x); k < moves.end(x); k++) {
                if (!areTogether(x, moves.column(k))) return false;
            }
        }
        return true;
    }
}
