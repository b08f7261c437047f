package org.mixrate.cli.describe;

import java.util.function.Supplier;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.result.Evidence;
import org.mixrate.result.Result;

/** Words one result as a {@link Report}. */
public abstract class Description<R extends Result> {
    protected final Subject subject;
    protected final R result;
    private final String title;

    /** The title is the question, as a page puts it. */
    protected Description(String title, Subject subject, R result) {
        this.title = title;
        this.subject = subject;
        this.result = result;
    }

    public final Report report(Supplier<Gallery> pictures) {
        return new Report(
                title, subject.text(), result, subject.fields().addAll(fields()), table(), this::tell, pictures);
    }

    /** The keys of the JSON that follow those of the subject. */
    protected abstract Fields fields();

    /** The CSV. */
    public abstract Table<?> table();

    /** Words the text, which is also the page's. */
    protected abstract void tell(Story story);

    /** Names the chain at the end of a story, with a warning if the figures come from simulation. */
    protected void close(Story story) {
        story.close((result.evidence() == Evidence.ESTIMATED
                        ? "The figures are estimates from simulation, and an error is half the width of a 95% interval. "
                        : "")
                + Subject.naming(subject.text()));
    }
}
