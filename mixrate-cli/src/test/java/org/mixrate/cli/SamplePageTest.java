package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import tools.jackson.databind.JsonNode;

/** What sample says and draws first. */
class SamplePageTest {
    @TempDir
    Path folder;

    /** Seven scalars behind a long vector whose last element is by far the slowest value. */
    private String crowded() throws IOException {
        return "sample --model " + Files.writeString(folder.resolve("m.chain"), """
                parameters { vector[45] v; real a; real b; real c; real d; real e; real f; real slow; }
                update {
                  for (i in 1:44) v[i] = normal_rng(0, 1);
                  v[45] = normal_rng(0.75 * v[45], 1);
                  a = normal_rng(0, 1); b = normal_rng(0, 1); c = normal_rng(0, 1);
                  d = normal_rng(0, 1); e = normal_rng(0, 1); f = normal_rng(0, 1);
                  slow = normal_rng(0.45 * slow, 1);
                }
                """);
    }

    private static List<String> drawn(String line) throws IOException {
        Gallery gallery = Run.report(line).gallery().get();
        PictureData.assertWhole(gallery);
        return gallery.sketches().get(0).draw(DrawingBudget.of(1)).plot().panels().stream()
                .map(panel -> ((Chart) panel).x().label())
                .toList();
    }

    private static List<String> passed(String flags) {
        return Run.json("sample " + flags)
                .get("passed")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void scalarsLeadAndTheSlowestIsNeverLeftOut() throws IOException {
        List<String> drawn = drawn(crowded());
        assertThat(drawn).hasSize(6).startsWith("slow").endsWith("v[45]");
        assertThat(drawn.subList(0, 5)).noneMatch(name -> name.contains("["));
        assertThat(Run.answered(crowded()).prose())
                .startsWith("These 4,000 draws from 4 chains pass every check. Even for v[45], the slowest value,")
                .contains("tail ESS a ", " v[45] ", "These are 40 of the 52 values", "the largest R-hat is 1.0");
    }

    @Test
    @Tag("slow")
    void theUserChoosesWhatIsShown() throws IOException {
        assertThat(drawn(crowded() + " --show v[2],a --show slow")).containsExactly("v[2]", "a", "slow");
        assertThat(drawn(crowded() + " --show v")).hasSize(24).contains("v[45]");
        assertThat(Run.of(crowded() + " --show tau").err())
                .contains("--show: the draws have no 'tau'; choose from 'v'");
    }

    @Test
    void onlyChecksThatWereMadeAndHeldAreListed() {
        assertThat(passed("--target 'normal(0, 1)'"))
                .containsExactly("r_hat", "effective_size", "divergences", "pilot", "modes", "moments");
        assertThat(passed("--matrix ../examples/weather.csv")).containsExactly("r_hat", "effective_size", "known_law");
        assertThat(passed("--target 'normal(0, 1)' --sampler 'hmc(step=2.02, leapfrogs=8)'"))
                .containsExactly("pilot", "modes", "moments");
    }
}
