package org.mixrate.cli.space;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Direction;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;

/** Small pieces that the descriptions in R^d share. */
final class Phrases {
    static final String STANS_STARTS = "Stan's starts";

    /** The middle of a wider bracket would pass for an estimate, and is none. The width is chosen by judgement. */
    private static final double NARROW = 0.02;

    private Phrases() {}

    static Value terms(Optional<Direction> direction) {
        if (direction.isEmpty()) return Value.MISSING;
        return table(direction.get().terms());
    }

    static Table<Direction.Term> table(List<Direction.Term> terms) {
        return new Table<>(terms)
                .names("name", term -> term.name())
                .column("weight", term -> Value.exact(term.weight()))
                .names("label", term -> term.label());
    }

    /** In the coordinates' names, for programs. */
    static Value.Scalar names(Optional<Direction> direction) {
        return direction.isPresent() ? new Value.Name(direction.get().text(Direction.Term::name)) : Value.MISSING;
    }

    static Value.Scalar words(Optional<Direction> direction) {
        return direction.isPresent() ? new Value.Name(direction.get().toString()) : Value.MISSING;
    }

    /** The one figure that the line would give, with half the bracket as its error; missing unless that is narrow. */
    static Optional<Estimate> middle(Interval bracket) {
        double width = bracket.upper() - bracket.lower();
        return width <= NARROW
                ? Optional.of(new Estimate(bracket.lower() / 2 + bracket.upper() / 2, width / 2))
                : Optional.empty();
    }

    /** The user's own text, if there is any. */
    static Value formula(Optional<String> text) {
        return text.<Value>map(Value.Name::new).orElse(Value.MISSING);
    }
}
