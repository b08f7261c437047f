package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.JsonView;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.TextView;
import org.mixrate.cli.view.View;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Profile;

/** What goes to which stream, and what happens when one fails. */
class StreamsTest {
    @Test
    void notesGoToStandardErrorUnlessTheViewHoldsThem() throws IOException {
        Fields fields = new Fields().add("key", "value");
        Table<?> table = Table.rowOf(fields);
        Reason note = CommonReason.BEYOND_THESIS.of();
        Profile result = new Profile(List.of(), Evidence.NUMERICAL, List.of(note));
        Report report = new Report("", "", result, fields, table, story -> story.say("Done."), () -> Gallery.of(""));
        for (View view : List.of(new TextView(), new CsvView(), new JsonView())) {
            StringWriter out = new StringWriter();
            StringWriter err = new StringWriter();
            Main.show(report, view, out, new PrintWriter(err));
            assertThat(out.toString().contains(note.toString())).isEqualTo(view instanceof JsonView);
            assertThat(err.toString().strip()).isEqualTo(view instanceof JsonView ? "" : "Note: " + note);
            assertThat(out.toString().contains("beyond-thesis")).isEqualTo(view instanceof JsonView);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--json", "--csv"})
    void aFullDiskIsReportedAndAClosedPipeIsNot(String view) {
        Run full = writingTo(new IOException("No space left on device"), view);
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err().strip()).isEqualTo("mixrate: cannot write the output: No space left on device");
        assertThat(writingTo(new IOException("Broken pipe"), view)).isEqualTo(new Run(141, "", ""));
    }

    @Test
    void aDefectIsNotBlamedOnTheInput() {
        Run run = writingTo(new IllegalArgumentException("a slip"), "");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("a defect in mixrate", "a slip", "\tat ");
    }

    private static Run writingTo(Exception failure, String view) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                if (failure instanceof IOException io) throw io;
                throw (RuntimeException) failure;
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(Run.words("profile --range -1:1:500" + Run.WALK + " " + view), failing, err);
        return new Run(status, "", err.toString(UTF_8));
    }
}
