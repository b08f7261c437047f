package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;

/** Reads the names of states from a flag. A name may itself hold commas. */
final class StateNames {
    private StateNames() {}

    static int one(String text, FiniteChain chain) {
        return chain.state(bare(text, chain));
    }

    static List<String> pair(String text, FiniteChain chain) {
        List<List<String>> readings = new ArrayList<>();
        for (int comma = text.indexOf(','); comma >= 0; comma = text.indexOf(',', comma + 1)) {
            readings.add(List.of(bare(text.substring(0, comma), chain), bare(text.substring(comma + 1), chain)));
        }
        if (readings.size() > 1) readings.removeIf(names -> !chain.states().containsAll(names));
        if (readings.size() == 1) return readings.get(0);
        throw new InputException("give two states with a comma between, as in "
                + chain.states().get(0) + "," + chain.states().get(1)
                + (readings.isEmpty() ? "" : ", and put a name with a comma in double quotes") + "; got "
                + Names.quote(text));
    }

    static List<Integer> list(String text, FiniteChain chain) {
        if (chain.states().contains(bare(text, chain))) return List.of(one(text, chain));
        return Arrays.stream(text.split(",", -1)).map(name -> one(name, chain)).toList();
    }

    /** Without the blanks and quotes around it, unless they are part of a name. */
    private static String bare(String text, FiniteChain chain) {
        String name = text.strip();
        boolean quoted = name.length() > 2 && name.startsWith("\"") && name.endsWith("\"");
        return quoted && !chain.states().contains(name) ? name.substring(1, name.length() - 1) : name;
    }
}
