package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/** Some directions in which offsets from a centre are scaled, while the rest stay. Offsets are {@code [coordinate][lane]}. */
sealed interface Subspace {
    /** Curvatures within this factor of each other count as alike, by judgement. Chains cross between widths that close. */
    double ALIKE = 4;

    /** Each subspace costs some thousand gradients, so only so many of a kind are tried. */
    int MOST = 4;

    /** The coordinates of these offsets within the subspace. */
    double[][] components(double[][] offsets);

    double[][] scaled(double[][] offsets, double logFactor);

    /** The p for which scaling by c has the Jacobian cᵖ. */
    double power();

    static Subspace whole(int dimension) {
        return new Axes(IntStream.range(0, dimension).toArray());
    }

    /** The largest declared arrays, from the names of the coordinates. */
    static List<Subspace> arrays(List<String> names) {
        return IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        k -> names.get(k).replaceAll("\\[[^]]*]", ""), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(own -> own.size() > 1 && own.size() < names.size())
                .sorted(Comparator.comparingInt(own -> -own.size()))
                .limit(MOST)
                .<Subspace>map(own -> new Axes(own.stream().mapToInt(k -> k).toArray()))
                .toList();
    }

    /**
     * The principal directions in which a whitened Hessian is much narrower than the draws, if {@code side} is −1, or much
     * wider, if it is 1. They come all together, and in groups of like curvature.
     */
    static List<Subspace> unlikeTheDraws(double[][] hessian, int side) {
        if (!Matrices.isFinite(hessian)) return List.of();
        Matrices.Spectrum spectrum = Matrices.spectrum(hessian);
        double[] logs = Vectors.map(spectrum.values(), value -> -side * Math.log(value));
        int[] unlike = IntStream.range(0, logs.length)
                .filter(j -> logs[j] > Math.log(ALIKE) && Double.isFinite(logs[j]))
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -logs[j]))
                .mapToInt(j -> j)
                .toArray();
        List<int[]> groups = new ArrayList<>();
        int first = 0;
        for (int end = 1; end <= unlike.length; end++) {
            if (end < unlike.length && logs[unlike[end - 1]] - logs[unlike[end]] < Math.log(ALIKE)) continue;
            groups.add(Arrays.copyOfRange(unlike, first, end));
            first = end;
        }
        if (groups.size() > 1) groups.add(0, unlike);
        return groups.stream()
                .limit(MOST)
                .<Subspace>map(group -> new Principal(
                        Arrays.stream(group)
                                .mapToObj(j -> spectrum.vectors()[j])
                                .toArray(double[][]::new),
                        Vectors.times(1 / logs[group[0]], Vectors.pick(logs, group))))
                .toList();
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Axes(int[] coordinates) implements Subspace {
        @Override
        public double[][] components(double[][] offsets) {
            return Arrays.stream(coordinates).mapToObj(k -> offsets[k]).toArray(double[][]::new);
        }

        @Override
        public double[][] scaled(double[][] offsets, double logFactor) {
            double[][] scaled = offsets.clone();
            for (int k : coordinates) scaled[k] = Vectors.times(Math.exp(logFactor), offsets[k]);
            return scaled;
        }

        @Override
        public double power() {
            return coordinates.length;
        }
    }

    /** Orthonormal directions, each scaled by its own power of the factor, so that all reach their widths together. */
    @SuppressWarnings("ArrayRecordComponent")
    record Principal(double[][] directions, double[] powers) implements Subspace {
        @Override
        public double[][] components(double[][] offsets) {
            return Matrices.times(directions, offsets);
        }

        @Override
        public double[][] scaled(double[][] offsets, double logFactor) {
            double[][] changes = components(offsets);
            for (int j = 0; j < powers.length; j++) Vectors.scale(changes[j], Math.expm1(powers[j] * logFactor));
            return Matrices.blend(1, offsets, 1, Matrices.times(Matrices.transpose(directions), changes));
        }

        @Override
        public double power() {
            return Arrays.stream(powers).sum();
        }
    }
}
