package org.mixrate.lang.syntax;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** "Did you mean …? ", or nothing if no name is close. */
    public static String didYouMean(String typed, List<String> names) {
        String nearest = nearest(typed, names);
        return nearest == null ? "" : "Did you mean " + nearest + "? ";
    }

    /** The first of the closest names, if it is within one slip for every three letters. */
    public static @Nullable String nearest(String typed, List<String> names) {
        String lower = typed.toLowerCase(Locale.ROOT);
        String nearest = null;
        int least = Math.max(1, typed.length() / 3) + 1;
        for (String name : names) {
            if (Math.abs(name.length() - lower.length()) >= least) continue;
            int slips = slips(lower, name.toLowerCase(Locale.ROOT));
            if (slips < least) {
                least = slips;
                nearest = name;
            }
        }
        return nearest;
    }

    /** Edit distance, where swapping two neighbours is one slip. */
    public static int slips(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
