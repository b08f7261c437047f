package org.mixrate.cli.completion;

import java.util.List;
import org.mixrate.cli.args.Flag;

/**
 * A word that may follow {@code mixrate}, and what may follow it in turn.
 *
 * @param operands the words that it takes without a flag
 */
public record Verb(String name, String summary, List<Flag> flags, List<String> operands) {}
