package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.completion.Dialect;
import org.mixrate.lang.Formula;

/** What the scripts hold. .ci/completion-test types into real shells. */
class CompletionTest {
    @ParameterizedTest
    @EnumSource
    void everyFlagHasALineWithItsCommandAndItsValues(Dialect dialect) {
        String script = Run.answered("completion " + dialect).out();
        // PowerShell reads a program's output in the console's code page.
        if (dialect == Dialect.POWERSHELL) assertThat(script).matches("\\p{ASCII}*");
        for (Command command : Commands.ALL) {
            for (Flag flag : Commands.flags(command)) {
                String name = flag.name().substring(2);
                assertThat(script).contains(name);
                if (!flag.takesValue()) continue;
                assertThat(script.lines())
                        .as("%s %s", command.name(), flag.name())
                        .anyMatch(line -> line.contains(command.name())
                                && line.contains(name)
                                && flag.offers().stream().allMatch(line::contains));
            }
        }
    }

    @Test
    void everyOfferedSamplerIsAccepted() {
        assertThat(Formula.samplerExamples())
                .hasSizeGreaterThan(SamplerFamily.Kind.values().length)
                .allSatisfy(Formula::sampler);
    }

    @ParameterizedTest
    @ValueSource(strings = {"completion", "completion tcsh", "completion bash zsh"})
    void anythingButOneShellIsRefused(String line) {
        Run run = Run.of(line);
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("bash, zsh, fish, powershell");
    }

    @ParameterizedTest
    @ValueSource(strings = {"completion --help", "help completion"})
    void theHelpShowsEveryShell(String line) {
        String help = Run.answered(line).out();
        for (Dialect dialect : Dialect.values()) assertThat(help).contains("mixrate completion " + dialect);
    }
}
