package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Posterior;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.io.RunFile;
import org.mixrate.lang.Stan;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.FinishedRunReason;
import org.mixrate.result.FinishedRunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;
import tools.jackson.databind.JsonNode;

/** The runs are written here, as autoregressions whose law and effective size are known, in CmdStan's format. */
class FinishedRunTest {
    private static final String PROGRAM =
            "parameters { vector[1] a; real<lower=0> s; } model { a ~ std_normal(); s ~ lognormal(0, 1); }";
    private static final Posterior POSTERIOR = Posterior.of(Stan.model(PROGRAM));
    private static final String HEADER = """
            # method = sample (Default)
            #     num_samples = %d
            #     num_warmup = 7
            #     save_warmup = false (Default)
            #     thin = 1 (Default)
            #       engaged = true (Default)
            #       delta = 0.8 (Default)
            #     algorithm = hmc (Default)
            #         engine = nuts (Default)
            #             max_depth = 10 (Default)
            #         metric = diag_e (Default)
            #         metric_file =  (Default)
            #   sig_figs = 6
            lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__,a.1,s,generated
            # Adaptation terminated
            # Step size = 0.9
            # Diagonal elements of inverse mass matrix:
            # 1.1, 0.9
            """;
    private static final String END = "# \n#  Elapsed Time: 0.019 seconds (Warm-up)\n";

    @TempDir
    Path folder;

    private static String chain(int seed, int draws, double correlation, double shift) {
        return chain(seed, draws, correlation, z -> z + shift);
    }

    /** The draws of a are this function of standard normal ones. */
    private static String chain(int seed, int draws, double correlation, DoubleUnaryOperator distortion) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(HEADER.formatted(draws));
        double[] z = {random.nextGaussian(), random.nextGaussian()};
        for (int i = 0; i < draws; i++) {
            for (int k = 0; k < 2; k++)
                z[k] = correlation * z[k] + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
            double a = distortion.applyAsDouble(z[0]);
            text.append(String.format(
                    Locale.ROOT,
                    "%.6g,1,0.9,2,3,0,1,%.6g,%.6g,nan\n",
                    7 - (a * a + z[1] * z[1]) / 2,
                    a,
                    Math.exp(z[1])));
        }
        return text + END;
    }

    private Path file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private FinishedChain read(String text) {
        return RunFile.read(file("output.csv", text), POSTERIOR.model());
    }

    private FinishedRunCheck check(IntFunction<String> chain) {
        return POSTERIOR.check(
                IntStream.range(0, 4).mapToObj(chain).map(this::read).toList());
    }

    @Test
    void independentDrawsOfUnequalChainsAreSoundAndAllCount() {
        FinishedRunCheck check = check(i -> chain(i, i == 2 ? 250 : 500, 0, 0));
        assertThat(check.verdict()).isEqualTo(Soundness.SOUND);
        assertThat(check.moreDraws()).hasValue(0);
        assertThat(check.figures().orElseThrow().ess()).isCloseTo(1750, within(300.0));
    }

    @Test
    void chainsThatAgreeOnAWrongMeanAreUnsound() {
        FinishedRunCheck check = check(i -> chain(i, 500, 0, 0.25));
        assertThat(check.cause().is(FinishedRunReason.FINISHED_MEAN_OFF)).isTrue();
        assertThat(check.moreDraws()).isEmpty();
    }

    /** The middle draws are pulled in, which takes a sixth off the mean distance and hardly moves the log density. */
    @Test
    void chainsWithTheRightMeanAndTooLittleSpreadAreUnsound() {
        FinishedRunCheck check = check(i -> chain(i, 1000, 0, z -> z * (Math.abs(z) < 1 ? 0.6 : 1)));
        assertThat(check.cause().code()).isEqualTo(FinishedRunReason.FINISHED_SPREAD_OFF);
        assertThat(check.cause().figures()).containsEntry("parameter", "a[1]");
    }

    @Test
    void chainsThatNeverEnterOneTailAreUnsound() {
        FinishedRunCheck check = check(i -> chain(i, 1000, 0, z -> Math.max(z, -1.6)));
        assertThat(check.cause().code()).isEqualTo(FinishedRunReason.FINISHED_TAIL_OFF);
        assertThat(check.cause().figures()).containsEntry("percent", 0.0).containsEntry("side", -1);
    }

    @Test
    void aChainInAnotherPlaceIsNamed() {
        FinishedRunCheck check = check(i -> chain(i, 100, 0, i == 1 ? 8 : 0));
        assertThat(check.verdict()).isEqualTo(Soundness.UNSOUND);
        assertThat(check.chains().get(1).failure()).hasValue(Failure.WRONG_MODE);
        assertThat(check.failures().orElseThrow().count()).isOne();
    }

    @Test
    void divergencesAreNotCuredByMoreDraws() {
        FinishedRunCheck check = check(i -> chain(i, 250, 0, 0).replace(",3,0,1,-1.", ",3,1,1,-1."));
        assertThat(check.cause().is(CheckReason.PATHS_DIVERGE)).isTrue();
        assertThat(check.trouble().orElseThrow().parameter()).isEqualTo("a[1]");
        assertThat(check.moreDraws()).isEmpty();
    }

    /** The leapfrog is unstable on a standard normal from the step 2 on. */
    @ParameterizedTest
    @CsvSource({"0.9, SOUND", "3, UNSOUND"})
    void theKernelsDecideOnAHandfulOfDivergences(String step, Soundness verdict) {
        FinishedRunCheck check = check(
                i -> chain(i, 250, 0, 0).replace(",0.9,2,", "," + step + ",2,").replaceFirst(",3,0,", ",3,1,"));
        assertThat(check.verdict()).isEqualTo(verdict);
    }

    /** A correlation of 1/2 makes three draws worth one, so 800 need 520 more to be worth 440. */
    @Test
    void aRunThatKnowsItsEfficiencyIsScaled() {
        FinishedRunCheck check = check(i -> chain(i, 200, 0.5, 0));
        assertThat(check.cause().is(CheckReason.TOO_FEW_DRAWS)).isTrue();
        assertThat(check.moreDraws().orElseThrow()).isBetween(350L, 900L);
    }

    /** NUTS is worth nearly a draw for each on this target, whatever these few draws suggest. */
    @Test
    void aShortRunHasItsKernelsMeasured() {
        FinishedRunCheck check = check(i -> chain(i, 20, 0.7, 0));
        assertThat(check.caveats()).contains(FinishedRunReason.MORE_DRAWS_MEASURED.of());
        assertThat(check.moreDraws().orElseThrow()).isBetween(350L, 650L);
    }

    @Test
    void savedWarmUpAndThinningAreRead() {
        String plain = chain(1, 10, 0, 0);
        String saved = plain.replace("num_samples = 10", "num_samples = 28")
                .replace("thin = 1", "thin = 3")
                .replace("save_warmup = false", "save_warmup = 1")
                .replace("generated\n", "generated\n" + "0,1,5,2,3,1,1,50,50,0\n".repeat(3))
                .replace("\n", "\r\n");
        assertThat(read(saved).column("s")).containsExactly(read(plain).column("s"));
        assertThat(read(saved).thin()).isEqualTo(3);
    }

    @Test
    void eachMetricIsRead() {
        String plain = chain(1, 10, 0, 0);
        assertThat(read(plain).metric().orElseThrow().inverse(1, 1)).isEqualTo(0.9);
        String dense = plain.replace("diag_e", "dense_e")
                .replace("Diagonal elements", "Elements")
                .replace("# 1.1, 0.9", "# 1.1, 0.2\n# 0.2, 0.9");
        assertThat(read(dense).metric().orElseThrow().inverse(1, 0)).isEqualTo(0.2);
        String unit = plain.replace("diag_e", "unit_e")
                .replaceAll("# Diagonal.*\n.*", "# No free parameters for unit metric");
        assertThat(read(unit).metric().orElseThrow().inverse(1, 1)).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            = sample          | = optimize            | optimisation
            = sample          | = variational         | variational inference
            = sample          | = pathfinder          | Pathfinder
            = sample          | = laplace             | Laplace
            = hmc             | = fixed_param         | fixed_param
            = nuts            | = static              | static HMC
            (?s)an\\n# \\n.*  | ''                    | cut short at line 28
            num_samples = 10  | num_samples = 11      | it has 10 rows, and its settings call for 11, so it is cut short
            (?m)^#.*          | ''                    | lacks the comment
            a\\.1,s           | s,a.1                 | another model
            1\\.1, 0\\.9      | 1, 1, 1               | its metric has 3 coordinates
            ,0\\.9,2          | ,x,2                  | line 19: stepsize__ is 'x'
            """)
    void otherFilesAreRefused(String pattern, String replacement, String cause) {
        String text = chain(1, 10, 0, 0).replaceAll(pattern, replacement);
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    @Test
    void anotherDensityAndARepeatedChainAreRefused() {
        FinishedChain chain = read(chain(1, 50, 0, 0));
        Posterior other = Posterior.of(Stan.model(PROGRAM.replace("(0, 1)", "(0.01, 1)")));
        assertThatThrownBy(() -> other.check(List.of(chain))).hasMessageContaining("lp__");
        assertThatThrownBy(() -> POSTERIOR.check(List.of(chain, read(chain(1, 20, 0, 0)))))
                .hasMessageContaining("same draws");
    }

    @Test
    void aValueThatWasRoundedOntoItsBoundIsMovedInside() {
        Model model = Stan.model(
                "parameters { vector[1] a; real<lower=1> s; } model { a ~ std_normal(); s - 1 ~ exponential(1e6); }");
        String text = chain(1, 20, 0, 0).replaceAll("[^,]*,nan", "1,nan");
        assertThat(Posterior.of(model)
                        .check(List.of(RunFile.read(file("bound.csv", text), model)))
                        .chains())
                .hasSize(1);
    }

    @Test
    void theCommandAnswersAndRefusesSettings() throws IOException {
        String line = "check --model " + file("m.stan", PROGRAM) + " --run " + file("1.csv", chain(1, 1000, 0, 0));
        JsonNode json = Run.json(line + " --report " + folder.resolve("run.html"));
        assertThat(json.get("verdict").asString()).isEqualTo("sound");
        assertThat(json.get("moreDraws").asInt()).isZero();
        assertThat(Stream.of("bias", "warmupGradients", "advice").map(json::get))
                .allMatch(JsonNode::isNull);
        assertThat(Files.readString(folder.resolve("run.html"))).contains("The means against the reference");
        assertThat(Run.of(line + " --warmup 500").err()).contains("--warmup has no bearing on a finished run");
    }

    @Test
    void initialValuesStartABurnIn() {
        String start = " --sampler 'mala(step=1)' --start " + file("init.json", "{\"s\": 100}");
        JsonNode partial = Run.json("burnin --pairs 20 --model " + file("m.stan", PROGRAM) + start);
        assertThat(partial.get("start").asString()).contains("init.json");
        Path one = file("one.stan", "parameters { real<lower=0> s; } model { s ~ lognormal(4, 1); }");
        assertThat(Run.json("burnin --model " + one + start).get("start").asDouble())
                .isCloseTo(Math.log(100), within(1e-12));
    }
}
