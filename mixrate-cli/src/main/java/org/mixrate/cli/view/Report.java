package org.mixrate.cli.view;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.mixrate.result.Result;

/**
 * A result, described for every view.
 *
 * @param fields all that was read and found; views add the result's evidence and notes
 * @param table the main table, which is the whole of the CSV
 * @param story what a person reads, the answer first; worded only if a view asks for it
 * @param gallery its pictures, which every command adds; computed only if a file is asked for
 */
public record Report(
        Result result,
        Fields fields,
        Table<?> table,
        Supplier<List<Block>> story,
        Optional<Supplier<Gallery>> gallery) {
    public Report(Result result, Fields fields, Table<?> table, Supplier<List<Block>> story) {
        this(result, fields, table, story, Optional.empty());
    }

    public Report illustrated(Supplier<Gallery> pictures) {
        return new Report(result, fields, table, story, Optional.of(pictures));
    }
}
