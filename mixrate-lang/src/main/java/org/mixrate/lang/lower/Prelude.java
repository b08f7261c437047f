package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Every function and distribution, written in the language itself. An entry is parsed when it is first used.
 *
 * <p>A parameter may be written as the condition that it must meet, which starts with its name. A distribution's
 * first parameter is its variate, whose condition is its support. A name in capitals is a primitive. Constant terms
 * come first, so that they fold into one. After its log density and a semicolon, a distribution gives its quantile at
 * the normal score z.
 */
final class Prelude {
    static final Prelude FUNCTIONS = new Prelude(FunctionTexts.ALL);
    static final Prelude HIDDEN = new Prelude(FunctionTexts.HIDDEN);
    static final Prelude DISTRIBUTIONS = new Prelude(DistributionTexts.CONTINUOUS);
    static final Prelude DRAWN = new Prelude(DistributionTexts.DRAWN);
    static final Prelude COUNTS = new Prelude(DistributionTexts.COUNTS);
    static final Prelude TAILS = new Prelude(DistributionTexts.TAILS);

    private final Map<String, String> entries = new LinkedHashMap<>();
    private final Map<String, Definition> parsed = new ConcurrentHashMap<>();
    private final Map<String, Builtin> builtins = new ConcurrentHashMap<>();

    private Prelude(List<String> texts) {
        for (String text : texts) entries.put(text.substring(0, text.indexOf('(')), text);
    }

    /** A distribution that can be drawn from. */
    static @Nullable Definition law(String name) {
        Definition continuous = DISTRIBUTIONS.find(name);
        if (continuous == null) continuous = DRAWN.find(name);
        return continuous != null ? continuous : COUNTS.find(name);
    }

    static Definition threshold() {
        return Definition.parse(DistributionTexts.THRESHOLD);
    }

    @Nullable
    Definition find(String name) {
        String entry = entries.get(name);
        if (entry == null) return null;
        if (!parsed.containsKey(name)) parsed.putIfAbsent(name, Definition.parse(entry));
        return parsed.get(name);
    }

    @Nullable
    Builtin builtin(String name) {
        Builtin known = builtins.get(name);
        Definition definition = known == null ? find(name) : null;
        if (definition == null) return known;
        builtins.putIfAbsent(name, new Builtin(definition, equals(COUNTS)));
        return builtins.get(name);
    }

    List<String> names() {
        return new ArrayList<>(entries.keySet());
    }
}
