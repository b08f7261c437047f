package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FiniteCommandsTest {
    private static final String KARATE = " --graph ../examples/karate.txt";
    private static final String WEATHER = " --matrix ../examples/weather.csv";

    @TempDir
    Path folder;

    private String graph(String text) throws IOException {
        return " --graph '" + Files.writeString(folder.resolve("g.txt"), text) + "'";
    }

    @Test
    void everyEdgeOfTheKarateClubHasItsReferenceValue() throws IOException {
        List<String> reference = Files.readAllLines(Path.of("src/test/resources/karate-kappa.csv")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
        List<String> printed =
                Run.answered("curvature --csv" + KARATE).out().lines().toList();
        assertThat(printed).hasSameSizeAs(reference).startsWith("source,target,kappa,type");
        for (int row = 1; row < reference.size(); row++) {
            String[] wanted = reference.get(row).split(",", -1);
            String[] found = printed.get(row).split(",", -1);
            assertThat(found).startsWith(wanted[0], wanted[1]).endsWith("Undirected");
            assertThat(Double.parseDouble(found[2])).isCloseTo(Double.parseDouble(wanted[2]), within(1e-14));
        }
    }

    @Test
    void namesStayTextInEveryView() throws IOException {
        String flags = graph("\"=1+1\",-1\n-1,\"</script><b>x, y\"\n007,-1\n");
        assertThat(Run.json("curvature" + flags)
                        .get("pairs")
                        .valueStream()
                        .map(pair -> pair.get("x").asString()))
                .containsExactly("=1+1", "-1", "007");
        Run csv = Run.answered("curvature --csv" + flags);
        assertThat(csv.out()).contains("\n'=1+1,-1,", "\n-1,\"</script><b>x, y\",");
        assertThat(csv.err()).contains("apostrophe");
        assertThat(Run.answered("curvature --csv --nodes" + flags).out())
                .startsWith("id,edges,meanKappa,leastKappa,label\n'=1+1,1,");
        Path page = folder.resolve("page.html");
        Run.answered("curvature --report '" + page + "'" + flags);
        assertThat(Files.readString(page)).contains("&lt;b&gt;x, y").doesNotContain("<b>x, y");
    }

    @Test
    void aReducibleChainPointsToItsLargestComponent() throws IOException {
        Path matrix = Files.writeString(folder.resolve("p.csv"), "1,0,0,0\n0,.5,.25,.25\n0,.25,.5,.25\n0,.25,.25,.5\n");
        for (String flags : List.of(graph("m n\np q\nq r\nr p\n"), " --matrix '" + matrix + "'")) {
            for (String command : List.of("rate", "burnin", "runlength --error 0.1", "inspect", "sample"))
                assertThat(Run.json(command + flags).toString()).contains("--component largest");
            JsonNode answer = Run.json("rate --component largest" + flags);
            assertThat(answer.get("states").asInt()).isEqualTo(3);
            assertThat(answer.get("rate").asDouble()).isCloseTo(0.25, within(1e-12));
        }
    }

    @Test
    void aNameMayHoldAComma() throws IOException {
        String flags = graph("(0,0) (0,1)\n(0,1) (1,1)\n");
        assertThat(Run.json("curvature --pair (0,0),(1,1)" + flags)
                        .at("/pairs/0/kappa")
                        .asDouble())
                .isEqualTo(0.5);
        assertThat(Run.json("profile --at (0,1)" + flags).at("/points/0/w").asDouble())
                .isEqualTo(0.5);
    }

    @Test
    void theObservableIsAStateOrAFormula() throws IOException {
        assertThat(Run.json("runlength --error 0.01 --of rain" + WEATHER)
                        .get("mean")
                        .asDouble())
                .isCloseTo(15 / 59.0, within(1e-15));
        assertThat(Run.json("runlength --error 0.01 --of x^2" + graph("10 20\n20 40\n"))
                        .get("mean")
                        .asDouble())
                .isCloseTo(625, within(1e-12));
        assertThat(Run.json("runlength --error 0.01" + WEATHER).get("of").asString())
                .contains("place in the chain");
    }

    @Test
    void drawsAreNumbersThatTheAnswerExplains() throws IOException {
        StanRun run = StanRun.of(folder, WEATHER);
        JsonNode rain = run.answer().at("/points/2");
        assertThat(rain.get("x").asString()).isEqualTo("rain");
        assertThat(rain.get("stationary").asDouble()).isCloseTo(15 / 59.0, within(1e-15));
        assertThat(Arrays.stream(run.column("x")).filter(x -> x == 3).count() / 4000.0)
                .isEqualTo(rain.get("share").asDouble());
    }

    @Test
    void aChainWithoutOneLawWritesNoDraws() throws IOException {
        Path draws = folder.resolve("draws.csv");
        Run run = Run.answered(
                "sample --output " + draws + " --report " + folder.resolve("page.html") + graph("a b\nc d\n"));
        assertThat(run.prose()).startsWith("There are no draws");
        assertThat(run.err()).contains("draws_4.csv were not written");
        assertThat(folder).isDirectoryNotContaining("glob:**.csv");
    }

    @Test
    void onlyAnEdgeListHasAHeader() throws IOException {
        assertThat(Run.of("curvature --header"
                                + graph("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"))
                        .err())
                .contains("leave out --header");
    }

    @Test
    void anExactRatePrintsWithoutItsRounding() throws IOException {
        assertThat(Run.answered("rate" + graph("a b\nb c\nc d\nd a\n")).prose())
                .contains("at rate 0.5000:", "lower bound 0.5000 ", "the rate is 1 − κ");
    }

    @Test
    void inspectNamesTheClasses() throws IOException {
        JsonNode found = Run.json("inspect --directed --idleness 0" + graph("a b\nb c\nc b\na d\ne f\nf e\n"));
        assertThat(found.get("closedClasses").toString())
                .isEqualTo(
                        "[{\"period\":2,\"states\":[\"b\",\"c\"]},{\"period\":1,\"states\":[\"d\"]},{\"period\":2,\"states\":[\"e\",\"f\"]}]");
        assertThat(found.get("transient").toString()).isEqualTo("[\"a\"]");
        assertThat(found.get("components").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            curvature | Histogram of κ
            curvature --pair 0,31 | The bottlenecks
            curvature --pair 0,1 | The least curvatures
            rate | Distance after each step
            rate --idleness 1 | The edges, coloured by κ
            profile | Where one step contracts least
            burnin | Distance after each step
            burnin --idleness 1 | Histogram of κ
            runlength --error 0.1 | Standard error against run length
            inspect | The stationary law
            sample | The draws
            """)
    void everyCommandHasItsPictures(String command, String title) throws IOException {
        Path page = folder.resolve("page.html");
        Path plot = folder.resolve("plot.svg");
        Run.answered(command + KARATE + " --report '" + page + "' --plot '" + plot + "'");
        assertThat(Files.readString(page)).contains(title).doesNotContain("NaN");
        assertThat(Files.readString(plot)).contains("class=\"data\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            curvature --idleness 1.5 --graph ../examples/karate.txt | --idleness: the idleness is
            curvature --weights mass --graph ../examples/karate.txt | --weights: choose length
            curvature --pair 0,99 --graph ../examples/karate.txt | --pair: there is no state '99'
            curvature --pair 0,0 --graph ../examples/karate.txt | --pair: a pair is two different states
            curvature --graph absent.txt | --graph: absent.txt: there is no such file
            burnin --start snow --matrix ../examples/weather.csv | --start: there is no state 'snow'
            runlength --error 1 --of 1/(x-1) --matrix ../examples/weather.csv | --of: the observable is inf at state 'sun'
            rate --sampler rwm(step=1) --matrix ../examples/weather.csv | --sampler has no bearing
            rate --directed --matrix ../examples/weather.csv | --directed has no bearing
            rate --metric d.csv | --metric needs --matrix
            rate --graph a --matrix b | cannot be combined
            """)
    void aRefusalNamesItsFlag(String line, String message) {
        Run run = Run.of(line);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }

    @Test
    void theWorstEdgesComeInOrder() {
        String line = "curvature --graph examples/karate.txt";
        List<Double> all = Run.column(Run.json(line).get("pairs"), "kappa");
        assertThat(Run.column(Run.json(line + " --worst 50").get("pairs"), "kappa"))
                .isEqualTo(all.stream().sorted().limit(50).toList());
        assertThat(Run.answered(line + " --worst 2 --csv").out().lines()).hasSize(3);
    }
}
