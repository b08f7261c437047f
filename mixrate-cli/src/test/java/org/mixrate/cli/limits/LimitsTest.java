package org.mixrate.cli.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mixrate.chain.InputException;

/** Tries the limits of docs/limits.md in a JVM of its own, with a small heap and half the usual stack. */
@Tag("slow")
class LimitsTest {
    @Test
    void limitsHoldInASmallHeap(@TempDir Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-Xss512k",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LimitsTest.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = child.waitFor(5, TimeUnit.MINUTES);
        child.destroyForcibly();
        assertThat(ended && child.exitValue() == 0).as(Files.readString(log)).isTrue();
    }

    public static void main(String[] arguments) throws IOException {
        TextLimits.check(Path.of(arguments[0]));
        new FileLimits(Path.of(arguments[0])).check();
    }

    static void refused(ThrowingCallable reading, String words) {
        assertThatThrownBy(reading).isInstanceOf(InputException.class).hasMessageContaining(words);
    }
}
