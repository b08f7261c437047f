package org.mixrate.cli.view;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.mixrate.result.Result;

/**
 * A result, described for every view.
 *
 * @param title the question, as a page puts it
 * @param subject the chain or target, as it was read
 * @param fields all that was read and found; views add the result's evidence and notes
 * @param table the main table, which is the whole of the CSV
 * @param narration words the story, and is run only if a view asks for that
 * @param gallery its pictures; computed only if a file is asked for
 */
public record Report(
        String title,
        String subject,
        Result result,
        Fields fields,
        Table<?> table,
        Consumer<Story> narration,
        Supplier<Gallery> gallery) {
    public Story story() {
        Story story = new Story(result.partial());
        narration.accept(story);
        return story;
    }

    /** The same with more fields, more at the end of its story, and other pictures. */
    public Report extended(Fields more, Consumer<Story> ending, Supplier<Gallery> pictures) {
        Fields all = new Fields().addAll(fields).addAll(more);
        return new Report(title, subject, result, all, table, narration.andThen(ending), pictures);
    }

    /** The same, with the version and the seed among its fields. */
    public Report from(Provenance provenance) {
        return extended(provenance.fields(), story -> {}, gallery);
    }
}
