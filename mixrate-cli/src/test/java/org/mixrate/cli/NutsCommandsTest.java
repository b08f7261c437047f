package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** NUTS on the command line, with a fixed step and after Stan's warm-up. */
class NutsCommandsTest {
    private static final String COIN = " --model ../examples/coin.stan --budget 4e5";

    @TempDir
    Path folder;

    @Test
    void itIsTheDefaultForAProgramWithOneParameterToo() {
        JsonNode answer = Run.json("runlength" + COIN);
        assertThat(answer.get("sampler").asString()).isEqualTo("nuts");
        assertThat(answer.get("evidence").asString()).isEqualTo("estimated");
        assertThat(answer.get("mass").asString()).isEqualTo("diagonal");
        assertThat(answer.at("/warmup/step").asDouble()).isBetween(0.7, 1.3);
        assertThat(answer.at("/warmup/failed").asInt(-1)).isZero();
    }

    @Test
    void theCircleAndAGivenMetricAreRefusedWithTheCause() throws IOException {
        assertThat(Run.of("rate --log-density cos(x) --support circle --sampler nuts")
                        .err())
                .contains("not run on the circle");
        Path metric = Files.writeString(folder.resolve("metric.json"), "{\"inv_metric\": [2]}");
        assertThat(Run.of("rate" + COIN + " --mass " + metric).err()).contains("--mass", "give its step too");
    }

    /** A path of the depth d has 2^d − 1 leapfrogs, and up to 2^d more in a subtree that was not kept. */
    @Test
    void theFilesOfDrawsHoldTheTrees() throws IOException {
        StanRun run = StanRun.of(folder, "--target 'normal(0, 1)' --sampler 'nuts(step=0.3, maxdepth=3)'");
        assertThat(run.files().get(0))
                .contains("#         engine = nuts", "#         max_depth = 3", "# Step size = 0.3");
        double[] depths = run.column("treedepth__");
        double[] leapfrogs = run.column("n_leapfrog__");
        assertThat(depths).contains(1, 2, 3);
        for (int i = 0; i < depths.length; i++)
            assertThat(leapfrogs[i]).isBetween(Math.pow(2, depths[i]) - 1, Math.min(7, Math.pow(2, depths[i] + 1) - 1));
    }
}
