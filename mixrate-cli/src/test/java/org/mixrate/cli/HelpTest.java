package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;

class HelpTest {
    private static final String EXAMPLE = "  mixrate ";

    static List<String> names() {
        return Commands.ALL.stream().map(Command::name).toList();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyExampleRunsAsPrinted(String name) {
        List<String> examples = Run.answered(name + " --help")
                .out()
                .lines()
                .filter(line -> line.startsWith(EXAMPLE))
                .toList();
        assertThat(examples).isNotEmpty();
        assertThat(Run.answered("--help").out()).contains(examples.get(0));
        for (String example : examples)
            assertThat(Run.answered(example.substring(EXAMPLE.length())).out()).isNotBlank();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyFlagIsInTheHelpAndTheReference(String name) throws IOException {
        List<String> flags =
                Commands.flags(Commands.named(name)).stream().map(Flag::name).toList();
        assertThat(Run.answered(name + " --help").out()).contains(flags);
        assertThat(Files.readString(Path.of("../docs/commands.md")))
                .contains("## " + name)
                .contains(flags);
    }

    @ParameterizedTest
    @ValueSource(strings = {"help rate", "rate -h", "rate --target --help"})
    void helpAnswersToItsUsualNames(String line) {
        assertThat(Run.of(line)).isEqualTo(Run.answered("rate --help"));
    }

    @Test
    void versionComesFromTheBuild() {
        assertThat(Run.answered("--version").out()).matches("mixrate \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate", "tune", "compare", "sample"})
    void theStepIsDefined(String name) {
        assertThat(Run.answered(name + " --help").prose()).contains("x + S^2 g / 2 + S z", "S = sqrt(2 h)");
    }

    /** On normal(0, 1) the gradient is −x, so BlackJAX's x + h g + √(2h) z multiplies the gap between two copies by 1 − h. */
    @Test
    void theConversionFromBlackJaxHolds() {
        double w = Run.json("profile --target 'normal(0, 1)' --sampler 'ula(step=sqrt(2 * 0.3))' --at 1")
                .at("/points/0/w")
                .asDouble();
        assertThat(w).isCloseTo(1 - 0.3, within(1e-8));
    }
}
