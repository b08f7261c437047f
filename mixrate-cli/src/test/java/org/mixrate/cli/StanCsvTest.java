package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.math.Statistics.mean;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files of sample --output, held to what CmdStanPy, stansummary and diagnose demand. */
class StanCsvTest {
    private static final String HMC = "lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__,";
    private static final String DATA = " --data ../examples/schools.json";
    private static final String WEATHER = "--matrix ../examples/weather.csv";

    @TempDir
    Path folder;

    @Test
    void eachChainHasAFileOfEqualLength() throws IOException {
        StanRun run = StanRun.of(folder, "--draws 4003 --model ../examples/schools.stan" + DATA);
        assertThat(run.notes()).contains("draws_1.csv to ", "4,004 draws and not 4,003");
        assertThat(folder.toFile().list()).hasSize(4);
        assertThat(run.header()).startsWith(HMC + "z.1,").contains(",mu,tau,theta.1,");
        for (int chain = 0; chain < 4; chain++) {
            List<String> file = run.files().get(chain);
            assertThat(file.get(0)).contains("drawn by mixrate", "not by Stan");
            assertThat(StanRun.table(file)).hasSize(1 + 1001);
            // As in CmdStan, num_samples counts the iterations before thinning.
            int thin = Integer.parseInt(String.join("\n", file).replaceFirst("(?s).*# +thin = (\\d+).*", "$1"));
            assertThat(file)
                    .contains("# model = mixrate", "# method = sample", "#     num_samples = " + 1001 * thin)
                    .contains("# id = " + (chain + 1), "#         max_depth = 1", "#         metric = dense_e")
                    .containsSequence(
                            run.header(),
                            "# Adaptation terminated",
                            "# Step size = " + run.answer().get("step").asDouble(),
                            "# Elements of inverse mass matrix:")
                    .endsWith("# ", "# ");
        }
        double tau = mean(run.column("tau"));
        assertThat(run.answer().at("/summary/tau/mean").asDouble()).isCloseTo(tau, within(1e-9));
        // posteriordb's reference draws give 3.602.
        assertThat(tau).isCloseTo(3.602, within(0.3));
    }

    @Test
    void theDivergentDrawsAreThoseThatWereCounted() throws IOException {
        StanRun run = StanRun.of(folder, "--model ../examples/schools_centered.stan --mass dense" + DATA);
        double[] divergent = run.column("divergent__");
        assertThat(Arrays.stream(divergent).sum())
                .isPositive()
                .isEqualTo(run.answer().get("divergences").asDouble());
        double[] acceptance = run.column("accept_stat__");
        for (int draw = 0; draw < divergent.length; draw++) {
            if (divergent[draw] == 1) assertThat(acceptance[draw]).isLessThanOrEqualTo(Math.exp(-50));
        }
    }

    /** On a standard normal one leapfrog of size h leads from x to y with the momentum (y − x)/h − hy/2 at its end. */
    @Test
    void theEnergyIsTheHamiltonianAtTheDraw() throws IOException {
        StanRun run = StanRun.of(folder, "--target 'normal(0, 1)' --sampler 'hmc(step=1.5, leapfrogs=1)'");
        assertThat(run.column("stepsize__")).containsOnly(1.5);
        assertThat(run.column("n_leapfrog__")).containsOnly(1);
        double[] x = run.column("x");
        double[] kinetic = run.column("energy__");
        double[] logDensity = run.column("lp__");
        Arrays.setAll(kinetic, draw -> kinetic[draw] + logDensity[draw]);
        for (int draw = 1; draw < 1000; draw++) {
            if (x[draw] == x[draw - 1]) continue;
            double momentum = (x[draw] - x[draw - 1]) / 1.5 - 0.75 * x[draw];
            assertThat(kinetic[draw]).isCloseTo(momentum * momentum / 2, within(1e-9));
        }
        // With the refused moves too, the momentum is standard normal.
        assertThat(mean(kinetic)).isCloseTo(0.5, within(0.05));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --target 'gamma(3, 1)' --sampler 'rwm(step=2)'   | lp__,accept_stat__,x             | true
            --log-density 'cos(x)' --support circle          | lp__,accept_stat__,x,cos_x,sin_x | true
            --model ../examples/gibbs.chain                  | lp__,a,b                         | false
            --matrix ../examples/weather.csv                 | lp__,x                           | false
            """)
    void aChainHasOnlyTheColumnsThatMeanSomething(String chain, String header, boolean density) throws IOException {
        StanRun run = StanRun.of(folder, chain);
        assertThat(run.header()).isEqualTo(header);
        assertThat(Double.isFinite(mean(run.column("lp__")))).isEqualTo(density);
        assertThat(run.files().get(0)).doesNotContain("#     algorithm = hmc", "# Adaptation terminated");
    }

    @Test
    void theFirstIndexRunsFastestEvenInAWrittenState() throws IOException {
        Path model = Files.writeString(folder.resolve("m.chain"), """
                parameters { array[2] vector[2] a; }
                update { for (i in 1:2) for (j in 1:2) a[i, j] = normal_rng(10 * i + j, 1); }
                """);
        StanRun run = StanRun.of(folder, "--model " + model);
        assertThat(run.header()).isEqualTo("lp__,a.1.1,a.2.1,a.1.2,a.2.2");
        assertThat(mean(run.column("a.2.1"))).isCloseTo(21, within(0.1));
    }

    @Test
    void anInterruptedRunWritesWholeChains() throws IOException {
        List<String> words = Run.words(StanRun.line(folder, WEATHER + " --threads 1 --draws 4000"));
        AtomicInteger asked = new AtomicInteger();
        Main.run(words, new ByteArrayOutputStream(), new ByteArrayOutputStream(), () -> asked.incrementAndGet() < 0);
        AtomicInteger left = new AtomicInteger(asked.get() / 2);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = Main.run(words, out, new ByteArrayOutputStream(), () -> left.decrementAndGet() < 0);
        assertThat(status).isEqualTo(Main.INTERRUPTED);
        StanRun run = StanRun.read(folder, out.toString(UTF_8), "");
        int length = run.answer().get("draws").asInt() / 4;
        assertThat(length).isBetween(1, 999);
        for (List<String> file : run.files()) {
            assertThat(file).contains("# Partial: the run was interrupted.", "#     num_samples = " + length);
            assertThat(StanRun.table(file)).hasSize(1 + length);
        }
    }

    @Test
    void onlyOurOwnFilesAreReplacedAndThatIsSaid() throws IOException {
        Path other = Files.writeString(folder.resolve("draws_3.csv"), "# stan_version_major = 2");
        Path plain = Files.writeString(folder.resolve("draws.csv"), "old");
        assertThat(Run.of(StanRun.line(folder, WEATHER)).err()).contains("draws_3.csv' exists, and is not a chain");
        assertThat(other).hasContent("# stan_version_major = 2");
        assertThat(folder.toFile().list()).hasSize(2);
        Files.delete(other);
        assertThat(StanRun.of(folder, WEATHER).notes())
                .contains("left as it is")
                .doesNotContain("in place of");
        assertThat(StanRun.of(folder, WEATHER).notes()).contains("in place of an earlier run's");
        assertThat(plain).hasContent("old");
    }

    @Test
    void twoRunsAreNeverMixed() throws IOException {
        // Six chains would round this to 7,002, which is a number for seven.
        assertThat(StanRun.of(folder, WEATHER + " --draws 6999").column("x")).hasSize(7000);
        assertThat(Run.of(StanRun.line(folder, WEATHER)).err()).contains("draws_5.csv' is from a run with more");
    }

    @Test
    void aPageCannotTakeAChainsName() {
        assertThat(Run.of(StanRun.line(folder, WEATHER + " --report " + folder.resolve("draws_2.csv")))
                        .err())
                .contains("name the same file");
    }
}
