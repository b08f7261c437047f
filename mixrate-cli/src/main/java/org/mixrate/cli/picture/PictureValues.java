package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.InputException;

/** Computes a few values for a picture. The user did not choose their places, so a refusal there is only a gap. */
final class PictureValues {
    private PictureValues() {}

    /** A value or none for each place. */
    static <P, V> List<Optional<V>> compute(List<P> places, Function<List<P>, List<Optional<V>>> function) {
        if (places.isEmpty()) return List.of();
        try {
            return function.apply(places);
        } catch (InputException refused) {
            if (places.size() == 1) return List.of(Optional.empty());
            List<Optional<V>> values = new ArrayList<>();
            for (P place : places) values.addAll(compute(List.of(place), function));
            return values;
        }
    }
}
