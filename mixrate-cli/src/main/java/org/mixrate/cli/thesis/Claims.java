package org.mixrate.cli.thesis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;

/** Puts each claim to the computed values. */
final class Claims {
    private static final Optional<Estimate> ONE = Optional.of(new Estimate(1, 0));

    /** 1 − κ(x, −x) nears its limit as σ / x does, so this many σ out it is there to within the resolution. */
    private static final double FAR = 2e4;

    private static final int GRID = 8;
    private static final double CLOSE = 1e-5;

    private Claims() {}

    static List<Claim> of(Thesis thesis) {
        Rate walk = thesis.walk.rate();
        double far = FAR * Math.max(thesis.settings.step(), thesis.settings.sd());
        Optional<Estimate> opposite = largestFactor(thesis.walk, List.of(new Curvature.Pair(-far, far)));
        List<Claim> claims = new ArrayList<>(List.of(
                belowOne("figure1Pointwise", "Fig. 1: ω < 1, read pointwise", walk.supWPointwise()),
                belowOne("figure1", "Fig. 1: ω < 1, with the atom", walk.supW()),
                converges(walk),
                new Claim(
                        "figure2",
                        "Fig. 2: curvature gives no rate",
                        List.of("1 − κ(x, −x) far out"),
                        List.of(figure(opposite)),
                        Holds.below(opposite, ONE).negated())));
        for (int i = 0; i < thesis.hamiltonian.size(); i++) {
            String claim =
                    "Fig. 3, εN = " + Numbers.text(thesis.settings.lengths().get(i), 6) + ": N > 1 is better, ";
            List<Thesis.Run> panel = thesis.hamiltonian.get(i);
            claims.add(leapfrogsHelp("figure3Pointwise", claim + "pointwise", panel, Rate::supWPointwise));
            claims.add(leapfrogsHelp("figure3", claim + "with the atom", panel, Rate::supW));
            claims.add(leapfrogsAreFaster(claim + "true rate", panel));
        }
        claims.add(pointwiseIsTighter(walk));
        claims.add(tighter("random walk", thesis.walk, thesis.settings.sd(), far));
        claims.add(tighter("MALA", thesis.hamiltonian.get(0).get(0), 1, FAR));
        return claims;
    }

    private static Claim belowOne(String key, String statement, Supremum omega) {
        return new Claim(key, statement, List.of("ω"), List.of(figure(omega)), Holds.below(omega.estimate(), ONE));
    }

    private static Claim converges(Rate rate) {
        Holds holds = switch (rate.verdict()) {
            case GEOMETRIC -> Holds.YES;
            case NOT_GEOMETRIC -> Holds.NO;
            case UNDECIDED -> Holds.UNDECIDED;
        };
        return new Claim(
                "geometric",
                "Fig. 1: the walk converges exponentially",
                List.of("weighted rate"),
                List.of(Value.figure(rate.rate(), Digits::upperBound)),
                holds);
    }

    private static Claim leapfrogsHelp(
            String key, String statement, List<Thesis.Run> panel, Function<Rate, Supremum> omega) {
        Supremum single = omega.apply(panel.get(0).rate());
        List<Value.Figure> values = new ArrayList<>(List.of(figure(single)));
        List<Holds> cases = new ArrayList<>();
        for (Thesis.Run run : panel.subList(1, panel.size())) {
            Supremum several = omega.apply(run.rate());
            values.add(figure(several));
            cases.add(smaller(several, single));
        }
        return new Claim(key, statement, List.of("ω"), values, Holds.forAll(cases));
    }

    /** Each true rate lies between its two bounds, so two samplers are told apart only if their ranges are. */
    private static Claim leapfrogsAreFaster(String statement, List<Thesis.Run> panel) {
        Rate single = panel.get(0).rate();
        List<Holds> cases = new ArrayList<>();
        for (Thesis.Run run : panel.subList(1, panel.size())) {
            Rate several = run.rate();
            cases.add(isFaster(several, single) ? Holds.YES : isFaster(single, several) ? Holds.NO : Holds.UNDECIDED);
        }
        List<Value.Figure> rates = panel.stream()
                .map(run -> Value.figure(run.rate().rate(), Digits::upperBound))
                .toList();
        return new Claim("figure3Rate", statement, List.of("ρ"), rates, Holds.forAll(cases));
    }

    private static boolean isFaster(Rate one, Rate other) {
        return one.rate().orElse(1) < other.rateLower().orElse(0);
    }

    private static Holds smaller(Supremum one, Supremum other) {
        if (one.kind() == Supremum.Kind.INFINITE) return Holds.NO;
        if (other.kind() == Supremum.Kind.INFINITE && one.estimate().isPresent()) return Holds.YES;
        if (Holds.below(one.estimate(), other.estimate()) == Holds.YES) return Holds.YES;
        // Nothing makes two samplers equal, so a tie is only a lack of digits.
        return Holds.below(other.estimate(), one.estimate()) == Holds.YES ? Holds.NO : Holds.UNDECIDED;
    }

    /** It is so only if it is below ω, and yet a rate that the chain does achieve. */
    private static Claim pointwiseIsTighter(Rate rate) {
        Optional<Estimate> pointwise = rate.supWPointwise().estimate();
        Holds holds = Holds.UNDECIDED;
        if (Holds.below(pointwise, exact(rate.rateLower())) == Holds.YES) holds = Holds.NO;
        else if (Holds.below(exact(rate.rate()), pointwise) == Holds.YES)
            holds = Holds.below(pointwise, rate.supW().estimate());
        return new Claim(
                "tighterPointwise",
                "Pointwise ω is a tighter rate, random walk",
                List.of("ω", "least valid rate"),
                List.of(figure(pointwise), Value.figure(rate.rateLower(), Digits::lowerBound)),
                holds);
    }

    /** The engine takes its curvature from ω, so here 1 − κ is found afresh, from distances between pairs of steps. */
    private static Claim tighter(String name, Thesis.Run run, double sd, double far) {
        Supremum omega = run.rate().supW();
        List<Curvature.Pair> pairs = new ArrayList<>(List.of(new Curvature.Pair(-far, far)));
        for (int i = -GRID; i < GRID; i++) {
            for (int j = i + 1; j <= GRID; j++) pairs.add(new Curvature.Pair(sd * i / 2, sd * j / 2));
        }
        if (Math.abs(omega.at()) < far) pairs.add(new Curvature.Pair(omega.at() - CLOSE * sd, omega.at() + CLOSE * sd));
        Optional<Estimate> factor = largestFactor(run, pairs);
        // Pairs that fall short of ω have missed the supremum, and so decide nothing.
        Holds holds = Holds.below(factor, omega.estimate()) == Holds.YES
                ? Holds.UNDECIDED
                : Holds.below(omega.estimate(), factor);
        return new Claim(
                "tighter",
                "ω is tighter than curvature, " + name,
                List.of("ω", "1 − κ"),
                List.of(figure(omega), figure(factor)),
                holds);
    }

    /** The largest 1 − κ among the pairs, as an estimate of a supremum that they only come near. */
    private static Optional<Estimate> largestFactor(Thesis.Run run, List<Curvature.Pair> pairs) {
        return run.convergence().curvature(pairs).pairs().stream()
                .flatMap(pair -> pair.kappa().stream())
                .map(kappa -> new Estimate(1 - kappa.value(), kappa.error() + Holds.RESOLUTION / 2))
                .max(Comparator.comparingDouble(Estimate::value));
    }

    private static Optional<Estimate> exact(OptionalDouble value) {
        return value.isPresent() ? Optional.of(new Estimate(value.getAsDouble(), 0)) : Optional.empty();
    }

    private static Value.Figure figure(Supremum supremum) {
        return supremum.kind() == Supremum.Kind.INFINITE
                ? Value.exact(Double.POSITIVE_INFINITY)
                : figure(supremum.estimate());
    }

    /** To four decimals at most, which keeps the table narrow. */
    private static Value.Figure figure(Optional<Estimate> value) {
        return Value.estimate(
                value.map(known -> new Estimate(known.value(), Math.max(known.error(), Holds.RESOLUTION))));
    }
}
