package org.mixrate.cli.svg;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.plot.Axis;

/**
 * Round values along a scale, with their texts. They are found in decimal arithmetic, so each text is exact.
 *
 * @param label the axis's label, which names any offset that was taken off the texts
 */
record Ticks(String label, List<Double> values, List<String> texts) {
    private static final String LOG_ABOVE_ONE = " (log scale above 1)";
    private static final int[] ROUND = {1, 2, 5};
    private static final double VERTICAL_PITCH = 44;
    private static final double HORIZONTAL_PITCH = 62;
    private static final double CLEARANCE = 12;

    /** An axis this many times further from 0 than it is long shows distances from a round offset. */
    private static final double FAR = 2000;

    static Ticks vertical(Scale scale, double height) {
        return atMost(scale, Math.max(3, (int) (height / VERTICAL_PITCH) + 1));
    }

    static Ticks horizontal(Scale scale, double width) {
        int most = Math.max(4, (int) (width / HORIZONTAL_PITCH) + 1);
        Ticks ticks = atMost(scale, most);
        while (most > 2 && ticks.collide(scale, width)) ticks = atMost(scale, --most);
        return ticks;
    }

    private boolean collide(Scale scale, double width) {
        for (int i = 1; i < values.size(); i++) {
            double apart = width * (scale.share(values.get(i)) - scale.share(values.get(i - 1)));
            if (apart < CLEARANCE + (Lettering.width(texts.get(i)) + Lettering.width(texts.get(i - 1))) / 2)
                return true;
        }
        return false;
    }

    private static Ticks atMost(Scale scale, int most) {
        String label = scale.axis.label();
        if (scale.isLogAboveOne() && scale.from < 1) {
            List<BigDecimal> values = new ArrayList<>(List.of(BigDecimal.ZERO, new BigDecimal("0.5")));
            values.addAll(logarithmic(1, scale.to, Math.max(3, most - 2)));
            values.removeIf(value -> !scale.shows(value.doubleValue()));
            return of(label + LOG_ABOVE_ONE, values, BigDecimal.ZERO);
        }
        if (scale.isLogAboveOne()) label += LOG_ABOVE_ONE;
        if ((scale.axis.kind() == Axis.Kind.LOG || scale.isLogAboveOne()) && scale.to / scale.from > 6) {
            return of(label, logarithmic(scale.from, scale.to, most), BigDecimal.ZERO);
        }
        boolean whole = scale.axis.kind() == Axis.Kind.COUNT;
        List<BigDecimal> values = linear(scale.from, scale.to, most, whole);
        if (whole || Math.abs(scale.from) / FAR < scale.to - scale.from) return of(label, values, BigDecimal.ZERO);
        BigDecimal offset = values.get(0).stripTrailingZeros();
        for (BigDecimal value : values) {
            if (value.stripTrailingZeros().scale() < offset.scale()) offset = value.stripTrailingZeros();
        }
        return of(label + (offset.signum() > 0 ? " − " : " + ") + text(offset.abs()), values, offset);
    }

    /** The closest spacing that gives at most so many ticks, unless the next one would leave fewer than two. */
    private static List<BigDecimal> linear(double from, double to, int most, boolean whole) {
        int finest = (int) Math.floor(Math.log10((to / 2 - from / 2) / most));
        List<BigDecimal> closer = List.of();
        for (int power = whole ? Math.max(0, finest) : finest; ; power++) {
            for (int digit : ROUND) {
                BigDecimal step = BigDecimal.valueOf(digit, -power);
                BigDecimal end = BigDecimal.valueOf(to);
                BigDecimal tick = BigDecimal.valueOf(from)
                        .divide(step, 0, RoundingMode.CEILING)
                        .multiply(step);
                List<BigDecimal> ticks = new ArrayList<>();
                for (; tick.compareTo(end) <= 0; tick = tick.add(step)) ticks.add(tick);
                if (ticks.size() <= most) return ticks.size() < 2 && !closer.isEmpty() ? closer : ticks;
                closer = ticks;
            }
        }
    }

    private static List<BigDecimal> logarithmic(double from, double to, int most) {
        List<BigDecimal> ticks = multiples(from, to, 1, ROUND);
        if (ticks.size() > most) ticks = multiples(from, to, 1, 1, 3);
        for (int stride = 1; ticks.size() > most; stride += stride < 5 ? 1 : 5) ticks = multiples(from, to, stride, 1);
        return ticks;
    }

    /** These digits times every power of ten whose exponent is a multiple of the stride. */
    private static List<BigDecimal> multiples(double from, double to, int stride, int... digits) {
        List<BigDecimal> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(Math.log10(from)); power <= Math.log10(to); power++) {
            if (power % stride != 0) continue;
            for (int digit : digits) {
                BigDecimal tick = BigDecimal.valueOf(digit, -power);
                if (tick.doubleValue() >= from && tick.doubleValue() <= to) ticks.add(tick);
            }
        }
        return ticks;
    }

    private static Ticks of(String label, List<BigDecimal> ticks, BigDecimal offset) {
        boolean powers = false;
        for (BigDecimal tick : ticks) powers |= needsPower(tick.subtract(offset));
        List<Double> values = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (BigDecimal tick : ticks) {
            values.add(tick.doubleValue());
            texts.add(powers ? withPower(tick.subtract(offset)) : plain(tick.subtract(offset)));
        }
        // A bare power reads well only among bare powers.
        if (texts.stream().allMatch(text -> !text.contains("×") || text.startsWith("1×")))
            texts.replaceAll(text -> text.replace("1×", ""));
        return new Ticks(label, values, texts);
    }

    static String text(BigDecimal value) {
        return needsPower(value) ? withPower(value) : plain(value);
    }

    private static boolean needsPower(BigDecimal value) {
        return value.signum() != 0 && (exponent(value) < -4 || exponent(value) > 6);
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String withPower(BigDecimal value) {
        int exponent = exponent(value);
        if (value.signum() == 0 || exponent == 0) return plain(value);
        return plain(value.scaleByPowerOfTen(-exponent)) + "×10" + Lettering.raised(exponent);
    }

    private static String plain(BigDecimal value) {
        StringBuilder digits =
                new StringBuilder(value.abs().stripTrailingZeros().toPlainString());
        int whole = value.signum() == 0 ? 1 : exponent(value) + 1;
        for (int at = whole - 3; whole > 3 && at > 0; at -= 3) digits.insert(at, ',');
        return (value.signum() < 0 ? "−" : "") + digits;
    }
}
