package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TickerTest {
    private static final Duration SOON = Duration.ofMillis(5);

    private final StringWriter err = new StringWriter();

    @Test
    void quickWorkShowsNothing() {
        try (Ticker ticker = Ticker.start(new PrintWriter(err), true, Duration.ofHours(1), SOON)) {
            ticker.report("a moment's work");
        }
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void aLogGetsWholeLinesAndNoneAfterTheEnd() throws InterruptedException {
        String shown = shownFor(false);
        assertThat(shown.lines()).allMatch(line -> line.matches("Working for \\d+ s(: a long first task|: more)?"));
        Thread.sleep(10 * SOON.toMillis());
        assertThat(err.toString()).isEqualTo(shown);
    }

    @Test
    void aTerminalGetsOneLineThatIsErasedAtTheEnd() throws InterruptedException {
        String shown = shownFor(true);
        assertThat(shown).doesNotContain("\n").endsWith("\r");
        StringBuilder screen = new StringBuilder();
        for (String pass : shown.split("\r", -1)) screen.replace(0, pass.length(), pass);
        assertThat(screen).isBlank();
    }

    private String shownFor(boolean terminal) throws InterruptedException {
        try (Ticker ticker = Ticker.start(new PrintWriter(err), terminal, SOON, SOON)) {
            for (String doing : new String[] {"a long first task", "more"}) {
                ticker.report(doing);
                while (!err.toString().contains(doing)) Thread.sleep(1);
            }
        }
        return err.toString();
    }
}
