package org.mixrate.reason;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mixrate.math.Numbers;

/**
 * Why an answer is what it is, or something that qualifies it. A program tests the {@link Code}; a person reads
 * {@link #toString}. A figure may itself be a reason, such as the cause of this one.
 *
 * @param figures by the names that they have in the code's wording
 */
public record Reason(Code code, Map<String, Object> figures) {

    /** A figure's place in a wording: its name, and then any format or pair of words. */
    private static final Pattern PLACE = Pattern.compile("\\{(\\w+)(?::(\\w+)|\\|([^|{}]*)\\|([^|{}]*))?}");

    public Reason {
        figures = Map.copyOf(figures);
    }

    /** A kind of reason. The enums of this package list them all. */
    public sealed interface Code
            permits AnalysisReason,
                    AutocorrelationReason,
                    CheckReason,
                    CommonReason,
                    DrawsReason,
                    FileReason,
                    FinishedRunReason,
                    FiniteInputReason,
                    FiniteReason,
                    LineChainReason,
                    LineRateReason,
                    LineRunReason,
                    MomentReason,
                    PairsReason,
                    PilotReason,
                    ProofReason,
                    QuantileReason,
                    SpaceRateReason,
                    TuningReason,
                    UpdateReason,
                    WarmupReason {

        String name();

        /**
         * The English text. A cause is a clause that can follow "because", and a note is a sentence. {@code {x}} stands
         * for the figure x, {@code {x:3}} for it to three digits, {@code {n:count}} for a whole number with commas, and
         * {@code {n|step|steps}} for the word that suits n. A collection is listed with commas.
         */
        String wording();

        /** The name in the JSON, such as {@code heavy-tail}. Later versions keep it. */
        default String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** The reason with these figures, in the order in which the wording first names them. */
        default Reason of(Object... values) {
            Map<String, Object> figures = new LinkedHashMap<>();
            for (Matcher place = PLACE.matcher(wording()); place.find(); ) {
                if (!figures.containsKey(place.group(1))) figures.put(place.group(1), values[figures.size()]);
            }
            if (figures.size() != values.length) throw new IllegalArgumentException(name() + " has fewer figures");
            return new Reason(this, figures);
        }
    }

    /** Whether this reason has that code, or is due to one that has. */
    public boolean is(Code other) {
        return code.equals(other)
                || figures.values().stream().anyMatch(figure -> figure instanceof Reason inner && inner.is(other));
    }

    @Override
    public String toString() {
        return PLACE.matcher(code.wording()).replaceAll(place -> Matcher.quoteReplacement(text(place)));
    }

    private String text(MatchResult place) {
        Object figure = Objects.requireNonNull(figures.get(place.group(1)));
        if (place.group(3) == null) return text(figure, Objects.requireNonNullElse(place.group(2), ""));
        return place.group(((Number) figure).doubleValue() == 1 ? 3 : 4);
    }

    private static String text(Object figure, String format) {
        if (figure instanceof Collection<?> items)
            return items.stream().map(item -> text(item, format)).collect(Collectors.joining(", "));
        if (!(figure instanceof Number number)) return figure.toString();
        if (format.equals("count")) return Numbers.count(number.longValue());
        if (!format.isEmpty()) return Numbers.text(number.doubleValue(), Integer.parseInt(format));
        return number instanceof Double ? Numbers.text(number.doubleValue()) : number.toString();
    }

    /** The wording of each. */
    public static List<String> texts(List<Reason> reasons) {
        return reasons.stream().map(Reason::toString).toList();
    }
}
