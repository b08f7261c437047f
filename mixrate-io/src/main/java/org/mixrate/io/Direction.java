package org.mixrate.io;

import java.util.Locale;
import org.mixrate.chain.finite.Names;

/** What a file says of an edge's direction. */
enum Direction {
    DIRECTED,
    UNDIRECTED,
    UNSTATED;

    /** From a word such as Gephi's type. Any other word is a type of the user's own, and says nothing. */
    static Direction ofType(String type) {
        return switch (type.strip().toLowerCase(Locale.ROOT)) {
            case "directed" -> DIRECTED;
            case "undirected", "mutual" -> UNDIRECTED;
            default -> UNSTATED;
        };
    }

    /** From the value of a field named "directed". One that is no truth value is refused where directions count. */
    static Direction ofFlag(String flag, long line, GraphFile file) {
        Direction direction = switch (flag.strip().toLowerCase(Locale.ROOT)) {
            case "1", "true", "yes" -> DIRECTED;
            case "0", "false", "no" -> UNDIRECTED;
            default -> ofType(flag);
        };
        if (direction != UNSTATED || flag.isBlank() || !file.directed) return direction;
        throw Line.refusal(line, "'directed' is " + Names.quote(flag) + ", and must be true, false, 1 or 0");
    }

    Direction orElse(Direction usual) {
        return this == UNSTATED ? usual : this;
    }
}
