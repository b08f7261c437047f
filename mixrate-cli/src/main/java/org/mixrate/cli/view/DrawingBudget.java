package org.mixrate.cli.view;

import org.jspecify.annotations.Nullable;

/**
 * The work that pictures may take, in nominal seconds. Work is counted and then priced at fixed rates. No clock is read,
 * so a command draws the same picture on a busy machine as on an idle one.
 */
public final class DrawingBudget {
    private final @Nullable DrawingBudget whole;
    private final double allowed;
    private double spent;
    private long values;

    private DrawingBudget(@Nullable DrawingBudget whole, double allowed) {
        this.whole = whole;
        this.allowed = allowed;
    }

    public static DrawingBudget of(double seconds) {
        return new DrawingBudget(null, seconds);
    }

    /** For work that is known to be cheap. */
    public static DrawingBudget unlimited() {
        return of(Double.POSITIVE_INFINITY);
    }

    /** For a task that may take this share of what is left. What it does not spend stays here. */
    public DrawingBudget share(double share) {
        return new DrawingBudget(this, share * left());
    }

    /** Records the price of so many values. */
    public void spend(double seconds, int count) {
        spent += seconds;
        values += count;
        // One value can cost more than a whole share, and the later tasks should not pay for that.
        if (whole != null) whole.spend(Math.min(seconds, Math.max(0, allowed - (spent - seconds))), 0);
    }

    public boolean covers(double seconds) {
        return seconds <= left();
    }

    /** How many more values it covers at the mean price so far, up to {@code most}. The first is needed to learn the price. */
    public int affordable(int most) {
        if (allowed == Double.POSITIVE_INFINITY) return most;
        if (values == 0) return Math.min(1, most);
        return spent == 0 ? most : (int) Math.min(most, left() * (double) values / spent);
    }

    private double left() {
        return Math.max(0, allowed - spent);
    }
}
