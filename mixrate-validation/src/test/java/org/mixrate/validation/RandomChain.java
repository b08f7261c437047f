package org.mixrate.validation;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.mixrate.Convergence;

/** A seeded chain on the line, both as text and as plain Java for a {@link GridChain}. */
final class RandomChain {
    /** A target's mass lies between {@code from} and {@code to}, and {@code scale} is the width of its narrowest mode. */
    private record Shape(
            String text,
            String support,
            DoubleUnaryOperator log,
            DoubleUnaryOperator slope,
            double from,
            double to,
            double scale) {}

    private final SplittableRandom random;
    private final Shape shape;
    private String sampler = "";
    private final GridChain.Move move;

    RandomChain(long seed) {
        random = new SplittableRandom(seed);
        shape = switch ((int) (seed % 3)) {
            case 0 -> skewed();
            case 1 -> multimodal();
            default -> bounded();
        };
        move = sampler();
    }

    Convergence convergence() {
        return Chains.of(shape.text(), shape.support(), sampler);
    }

    /** Without walls, the grid reaches beyond the mass by this share of its width on each side. */
    GridChain grid(int size, double margin) {
        double more = shape.support() == null ? margin * (shape.to() - shape.from()) : 0;
        return new GridChain(shape.from() - more, shape.to() + more, size, move);
    }

    @Override
    public String toString() {
        return shape.text() + "; " + sampler + (shape.support() == null ? "" : "; --support " + shape.support());
    }

    private double between(double low, double high) {
        return Math.rint(100 * random.nextDouble(low, high)) / 100;
    }

    /** A hyperbolic density under a normal one, which may be wide. */
    private Shape skewed() {
        double kink = between(0.5, 3);
        double tilt = Math.rint(100 * kink * between(-0.9, 0.9)) / 100;
        double sd = between(1, 3);
        DoubleUnaryOperator log = x -> -kink * Math.sqrt(1 + x * x) + tilt * x - x * x / (2 * sd * sd);
        return new Shape(
                "-%s*sqrt(1+x^2)+(%s)*x-x^2/(2*%s^2)".formatted(kink, tilt, sd),
                null,
                log,
                x -> -kink * x / Math.sqrt(1 + x * x) + tilt - x / (sd * sd),
                end(log, -1),
                end(log, 1),
                1 / Math.sqrt(kink / 2 + 1 / (sd * sd)));
    }

    private static double end(DoubleUnaryOperator log, int direction) {
        return DoubleStream.iterate(0, x -> x + 0.1 * direction)
                .dropWhile(x -> log.applyAsDouble(x) > log.applyAsDouble(0) - 26)
                .findFirst()
                .orElseThrow();
    }

    private Shape multimodal() {
        int count = 2 + random.nextInt(2);
        double[][] modes = new double[count][];
        StringJoiner text = new StringJoiner("+", "log(", ")");
        for (int i = 0; i < count; i++) {
            double centre = i == 0 ? between(-3, -1) : Math.rint(100 * (modes[i - 1][0] + between(2, 6))) / 100;
            modes[i] = new double[] {centre, between(0.7, 1.3), between(0.3, 1)};
            text.add("%s*exp(-(x-(%s))^2/(2*%s^2))".formatted(modes[i][2], centre, modes[i][1]));
        }
        return new Shape(
                text.toString(),
                null,
                x -> Math.log(mixture(modes, x, false)),
                x -> mixture(modes, x, true) / mixture(modes, x, false),
                modes[0][0] - 8,
                modes[count - 1][0] + 8,
                Arrays.stream(modes).mapToDouble(mode -> mode[1]).min().orElseThrow());
    }

    private static double mixture(double[][] modes, double x, boolean derivative) {
        double sum = 0;
        for (double[] mode : modes) {
            double z = (x - mode[0]) / mode[1];
            sum += mode[2] * Math.exp(-z * z / 2) * (derivative ? -z / mode[1] : 1);
        }
        return sum;
    }

    /** A beta density, or a normal one that is cut off on one side or both. */
    private Shape bounded() {
        int kind = random.nextInt(3);
        if (kind == 0) {
            double a = between(0.3, 4);
            double b = between(0.3, 4);
            return new Shape(
                    "%s*log(x)+%s*log(1-x)".formatted(a, b),
                    "0,1",
                    x -> a * Math.log(x) + b * Math.log(1 - x),
                    x -> a / x - b / (1 - x),
                    0,
                    1,
                    0.2);
        }
        double from = between(-2, 1);
        double to = kind == 1 ? Math.rint(100 * (from + between(1, 4))) / 100 : 8;
        return new Shape(
                "-x^2/2",
                from + "," + (kind == 1 ? to : "inf"),
                x -> -x * x / 2,
                x -> -x,
                from,
                to,
                Math.min(0.7, (to - from) / 3));
    }

    /** The step is a tenth to three times what the usual rule gives for the target's sd, or for its narrowest mode. */
    private GridChain.Move sampler() {
        double[] moments = new double[3];
        for (int i = 0; i < 1000; i++) {
            double x = shape.from() + (i + 0.5) * (shape.to() - shape.from()) / 1000;
            for (int k = 0; k < 3; k++) moments[k] += Math.exp(shape.log().applyAsDouble(x)) * Math.pow(x, k);
        }
        double mean = moments[1] / moments[0];
        double sd = Math.sqrt(moments[2] / moments[0] - mean * mean);
        double factor = 0.1 * Math.pow(30, random.nextDouble());
        int kind = random.nextInt(shape.support() == null ? 6 : 5);
        int leapfrogs = kind == 3 ? 2 + random.nextInt(4) : 1;
        double[] best = {2.4 * sd, 2 * sd, 1.4 * shape.scale(), 1.7 * shape.scale() / leapfrogs, 0, shape.scale()};
        double step = Math.rint(1e4 * (kind == 4 ? sd * between(1.2, 4) : factor * best[kind])) / 1e4;
        double centre = Math.rint(100 * (mean + sd * between(-1, 1))) / 100;
        sampler = List.of(
                        "rwm(%s)",
                        "barker(%s)",
                        "mala(%s)",
                        "hmc(%s, " + leapfrogs + ")",
                        "independence(normal(" + centre + ", %s))",
                        "ula(%s)")
                .get(kind)
                .formatted(step);
        return switch (kind) {
            case 0 -> (x, noise, out) -> accepted(x, x + step * noise, 0, out);
            case 1 ->
                (x, noise, out) -> {
                    double move = step * noise;
                    double forth = 2 / (1 + Math.exp(-move * shape.slope().applyAsDouble(x)));
                    double back = 2 / (1 + Math.exp(move * shape.slope().applyAsDouble(x + move)));
                    return forth * accepted(x, x + move, Math.log(back / forth), out);
                };
            case 2, 3 -> (x, noise, out) -> trajectory(x, noise, step, leapfrogs, out);
            case 4 ->
                (x, noise, out) ->
                        accepted(x, centre + step * noise, (noise * noise - Math.pow((x - centre) / step, 2)) / 2, out);
            default ->
                (x, noise, out) -> {
                    out[0] = x + step * (noise + step / 2 * shape.slope().applyAsDouble(x));
                    return 1;
                };
        };
    }

    private double trajectory(double x, double noise, double step, int leapfrogs, double[] out) {
        double position = x;
        double momentum = noise + step / 2 * shape.slope().applyAsDouble(x);
        for (int i = 1; i <= leapfrogs; i++) {
            position += step * momentum;
            if (isOutside(position)) return 0;
            momentum += (i < leapfrogs ? step : step / 2) * shape.slope().applyAsDouble(position);
        }
        return accepted(x, position, (noise * noise - momentum * momentum) / 2, out);
    }

    private boolean isOutside(double x) {
        return shape.support() != null
                && (x <= shape.from() || (x >= shape.to() && !shape.support().endsWith("inf")));
    }

    private double accepted(double x, double y, double logCorrection, double[] out) {
        out[0] = y;
        if (isOutside(y)) return 0;
        return Math.min(1, Math.exp(shape.log().applyAsDouble(y) - shape.log().applyAsDouble(x) + logCorrection));
    }
}
