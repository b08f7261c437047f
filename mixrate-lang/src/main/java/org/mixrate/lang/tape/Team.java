package org.mixrate.lang.tape;

import java.util.List;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/** The {@link Player}s of the parts of a job, whose results it adds up in order. One thread calls it at a time. */
public final class Team {
    private final Player[] players;

    /** The results of each part but the first, which writes to the caller's arrays. */
    private final double[][][] shares;

    public Team(List<Job> parts, int lanes, boolean dual) {
        players = parts.stream().map(part -> new Player(part, lanes, dual)).toArray(Player[]::new);
        shares = new double[players.length][0][];
    }

    /** With several parts, no result may be the same array as an input. */
    public void run(int lanes, double[][] inputs, double[][] results, Workers workers) {
        if (players.length == 1) {
            players[0].run(lanes, inputs, results);
            return;
        }
        for (int part = 1; part < players.length; part++) {
            if (shares[part].length == 0 || shares[part][0].length < lanes)
                shares[part] = new double[results.length][lanes];
        }
        workers.together(players.length, part -> players[part].run(lanes, inputs, part == 0 ? results : shares[part]));
        for (int part = 1; part < players.length; part++) add(lanes, shares[part], results);
    }

    /** The first row is the target. A lane that one part rejects stays at −∞, whatever another makes of it. */
    private static void add(int lanes, double[][] share, double[][] sum) {
        for (int i = 0; i < lanes; i++) {
            boolean rejected = sum[0][i] == Double.NEGATIVE_INFINITY || share[0][i] == Double.NEGATIVE_INFINITY;
            sum[0][i] = rejected ? Double.NEGATIVE_INFINITY : sum[0][i] + share[0][i];
        }
        for (int k = 1; k < sum.length; k++) Lanes.plusScaled(lanes, sum[k], 1, share[k], sum[k]);
    }
}
