package org.mixrate.lang.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.numerics.LaneFlags;

/**
 * The registers on which {@link Routine}s run. Register r is at 2r, and its twin at 2r + 1. Not thread-safe.
 *
 * <p>The plain loops give NaN in rare cases that need a branch, such as 0 × ∞ in the chain rule. A careful run repairs
 * those, and gives the same bits everywhere else.
 */
public final class Frame implements Calls {
    /** Starting a loop takes about as long as so many of its lanes. */
    private static final int START = 64;

    private final PrimitiveLoops primitives;
    /** Most routines need none of these, and a short command waits for each class that it loads. */
    private @Nullable Logistic logistic;

    private @Nullable Gammas gammas;
    private @Nullable Normals normals;
    private @Nullable Coins coins;
    /** The temporaries come last. Made together, all lie side by side, and the collector moves them together. */
    private final double[][] registers;

    private final double[] scalars;
    private final double[] spare;
    private final double[] flags;
    private double[][] own = {};
    private int lanes;
    private boolean careful;
    private boolean mayHaveComparedNaN;

    /** With room for so many lanes and registers, which start at zero, and for the routines. */
    public Frame(int lanes, int count, boolean twins, Routine[] routines) {
        this(lanes, count, twins, routines, Quantiles.quickest());
    }

    Frame(int lanes, int count, boolean twins, Routine[] routines, Quantiles quantiles) {
        // With its header an array then fills whole cache lines, so arrays that lie side by side are aligned alike.
        int width = lanes < 8 ? lanes : ((lanes + 9) & ~7) - 2;
        int temporaries = 0;
        int numbers = 0;
        for (Routine routine : routines) {
            temporaries = Math.max(temporaries, routine.temporaries);
            numbers = Math.max(numbers, routine.scalars.size());
        }
        scalars = new double[numbers];
        spare = new double[width];
        flags = new double[width];
        registers = new double[2 * count + temporaries][];
        for (int r = 0; r < registers.length; r += twins || r >= 2 * count ? 1 : 2) registers[r] = new double[width];
        primitives = new PrimitiveLoops(width, quantiles);
    }

    /** Roughly the time of some operations on so many lanes, where that of one on 64 lanes is 64. */
    public static long time(long operations, int lanes) {
        return operations * (START + lanes) * 64 / (START + 64);
    }

    public void begin(int lanes, boolean careful) {
        this.lanes = lanes;
        this.careful = careful;
        mayHaveComparedNaN = false;
    }

    /** Whether a comparison may have given NaN since it began. */
    public boolean mayHaveComparedNaN() {
        return mayHaveComparedNaN;
    }

    public double[] register(int index) {
        return registers[index];
    }

    /** Puts a caller's array in a register's place, until {@link #giveBack}. */
    public void lend(int index, double[] array) {
        if (own.length == 0) own = registers.clone();
        registers[index] = array;
    }

    public void giveBack() {
        System.arraycopy(own, 0, registers, 0, own.length);
    }

    @Override
    public void run(Routine routine, int[] code, int at, double[] numbers, int firstNumber) {
        routine.scalars.run(numbers, firstNumber, scalars);
        for (Instruction instruction : routine.instructions) {
            double[] out = operand(instruction.out, code, at);
            double s = scalars[instruction.s];
            double t = scalars[instruction.t];
            int[] operands = instruction.operands;
            if (operands.length == 0) {
                Arrays.fill(out, 0, lanes, s);
                continue;
            }
            double[] a = operand(operands[0], code, at);
            double[] b = operands.length > 1 ? operand(operands[1], code, at) : a;
            double[] c = operands.length > 2 ? operand(operands[2], code, at) : b;
            if (careful && instruction.absorbing) absorb(instruction, s, a, b, t, c, out);
            else apply(instruction, s, a, b, t, c, operands.length > 3 ? operand(operands[3], code, at) : c, out);
        }
    }

    @Override
    public void combine(
            int[] code, int at, int count, int twin, double[] weights, int first, int stride, int addend, int out) {
        double[] sum = registers[addend + twin];
        FmaLoops.combine(lanes, registers, code, at, count, twin, weights, first, stride, sum, registers[out + twin]);
    }

    /** One loop. The last operand stands in for any that the instruction lacks. */
    void apply(
            Instruction instruction, double s, double[] a, double[] b, double t, double[] c, double[] d, double[] out) {
        int n = lanes;
        switch (instruction.form) {
            case SCALE -> FmaLoops.scale(n, s, a, t, out);
            case SCALE_ADD -> FmaLoops.scaleAdd(n, s, a, t, b, out);
            case PRODUCT -> FmaLoops.product(n, s, a, b, t, out);
            case PRODUCT_ADD -> FmaLoops.productAdd(n, s, a, b, t, c, out);
            case DECAY -> logistic().decay(n, a, out);
            case LOGISTIC -> logistic().logistic(n, s, a, b, out);
            case SOFTPLUS -> logistic().softplus(n, s, a, b, out);
            case SOFT_MAXIMUM -> logistic().softMaximum(n, a, b, c, out);
            case NORMAL_TAIL -> normals().tail(n, a, out);
            case NORMAL -> normals().fromTail(n, s, a, b, out);
            case COIN -> mayHaveComparedNaN |= coins().toss(instruction.op, n, s, a, b, careful ? 0 : Double.NaN, out);
            case WATCH -> PrimitiveLoops.flagOutOfRange(n, a, s, out);
            default -> primitive(instruction, s, a, b, c, d, out);
        }
    }

    private Logistic logistic() {
        if (logistic == null) logistic = new Logistic(spare.length);
        return logistic;
    }

    private Gammas gammas() {
        if (gammas == null) gammas = new Gammas(spare.length);
        return gammas;
    }

    private Normals normals() {
        if (normals == null) normals = new Normals(spare.length);
        return normals;
    }

    private Coins coins() {
        if (coins == null) coins = new Coins(spare.length);
        return coins;
    }

    private double[] operand(int name, int[] code, int at) {
        return registers[name < 0 ? registers.length + name : Instruction.register(name, code, at)];
    }

    private void primitive(
            Instruction instruction, double s, double[] a, double[] b, double[] c, double[] last, double[] out) {
        Op op = instruction.op;
        if (op == Op.SELECT) {
            PrimitiveLoops.select(lanes, a, b, c, out);
        } else if (instruction.operands.length == Op.QUANTILE_ARITY) {
            primitives.quantile(op, instruction.immediate, lanes, a, b, c, last, out);
        } else if (Gammas.covers(op, instruction.immediate)) {
            gammas().run(op, instruction.immediate, lanes, a, out);
        } else if (Normals.covers(op)) {
            normals().run(op, lanes, a, out);
        } else if (op == Op.SIGN) {
            PrimitiveLoops.sign(lanes, a, s, out);
        } else {
            mayHaveComparedNaN |= op.compares();
            primitives.onLanes(op, instruction.immediate, s == 0, lanes, a, b, out);
            for (int i = careful ? firstNaN(out) : lanes; i < lanes; i++) {
                if (Double.isNaN(out[i])) out[i] = Scalars.applyAsStan(op, instruction.immediate, a[i], b[i]);
            }
        }
    }

    /** Most loops of a careful run need no repair, and this search for one is vectorised. */
    private int firstNaN(double[] values) {
        LaneFlags.setNaN(lanes, values, flags);
        return LaneFlags.next(0, lanes, flags);
    }

    private void absorb(Instruction instruction, double s, double[] a, double[] b, double t, double[] c, double[] out) {
        apply(instruction, s, a, b, t, c, c, spare);
        boolean product = instruction.multiplies();
        for (int i = firstNaN(spare); i < lanes; i++) {
            if (Double.isNaN(spare[i]) && (s == 0 || a[i] == 0 || (product && b[i] == 0)))
                spare[i] = instruction.adds() ? t * c[i] : t;
        }
        System.arraycopy(spare, 0, out, 0, lanes);
    }
}
