package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
        this(result, fields, table, result.partial() ? () -> asPartial(story.get()) : story, Optional.empty());
    }

    private static List<Block> asPartial(List<Block> story) {
        List<Block> blocks = new ArrayList<>(story);
        blocks.set(
                0,
                new Block.Paragraph(
                        "Partial answer, from an interrupted run: " + ((Block.Paragraph) story.get(0)).text()));
        return blocks;
    }

    /** The same, with more blocks at the end of its story. */
    public Report followedBy(Supplier<List<Block>> more) {
        return new Report(
                result,
                fields,
                table,
                () -> Stream.concat(story.get().stream(), more.get().stream()).toList(),
                gallery);
    }

    public Report illustrated(Supplier<Gallery> pictures) {
        return new Report(result, fields, table, story, Optional.of(pictures));
    }

    /** The same, with the version and the seed among its fields. */
    public Report from(Provenance provenance) {
        return new Report(result, new Fields().addAll(fields).addAll(provenance.fields()), table, story, gallery);
    }
}
