package org.mixrate.cli.describe;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Check;
import org.mixrate.result.Sample.Summary;

/** Words the checks that a sample passed. */
record PassedChecks(Sample sample) {
    List<String> codes() {
        return sample.passed().stream()
                .map(check -> check.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    Table<Check> table() {
        return new Table<>(sample.passed())
                .column("check", "check passed", check -> new Value.Name(name(check)))
                .names("finding", check -> finding(check));
    }

    /** The output of least effective size, if any has one. */
    Optional<Summary> slowest() {
        return checked().min(Comparator.comparingDouble(Summary::leastEss));
    }

    private Stream<Summary> checked() {
        return sample.summary().stream().filter(row -> !Double.isNaN(row.rHat()));
    }

    private static String name(Check check) {
        return switch (check) {
            case R_HAT -> "the chains agree";
            case EFFECTIVE_SIZE -> "enough draws";
            case DIVERGENCES -> "stable paths";
            case PILOT -> "warm-up";
            case MODES -> "one mode";
            case MOMENTS -> "light tails";
            case KNOWN_LAW -> "the right law";
        };
    }

    private String finding(Check check) {
        return switch (check) {
            case R_HAT -> {
                Summary row =
                        checked().max(Comparator.comparingDouble(Summary::rHat)).orElseThrow();
                yield "the largest R-hat is " + Digits.fixed(row.rHat(), 3) + ", for " + row.name();
            }
            case EFFECTIVE_SIZE -> {
                Summary row = slowest().orElseThrow();
                yield "the least ESS is " + Numbers.count(Math.round(row.leastEss())) + ", for " + row.name();
            }
            case DIVERGENCES ->
                (sample.divergences() == 0 ? "none" : "only " + Numbers.count(sample.divergences())) + " of "
                        + Numbers.count(sample.draws().count()) + " diverged";
            case PILOT -> "the pilot run converged";
            case MODES -> "a search found no other that holds mass";
            case MOMENTS -> "none was found too heavy for a mean or an sd";
            case KNOWN_LAW -> "the draws match the exact distribution function";
        };
    }
}
