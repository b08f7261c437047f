package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.mixrate.cli.Run.WALK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What --report and --plot write, and where they refuse to. */
class ReportFilesTest {
    @TempDir
    Path folder;

    private String inFolder(String line) {
        return line.replace("@", folder + "/");
    }

    private String page(String line) throws IOException {
        Run.answered(inFolder(line + " --report @r.html"));
        return Files.readString(folder.resolve("r.html"));
    }

    private static String first(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        assertThat(match.find()).as(pattern).isTrue();
        return match.group(1);
    }

    private static List<String> csv(String page) {
        return new String(Base64.getDecoder().decode(first("base64,([^\"]*)", page)), UTF_8)
                .lines()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --report @                          | --report: .* is a folder
            --report @new/                      | --report: .* is a folder
            --report @absent/r.html             | --report: .* does not exist
            --report @old.html/r.html           | --report: .* cannot be written
            --plot @loop.svg                    | --plot: .* cannot be written
            --plot @figure.png                  | --plot: .* end its name in .svg
            --report=                           | --report: the name is empty
            --report @same --plot @./same       | --report and --plot name the same file
            --report @old.html --plot @link     | --report and --plot name the same file
            --report @r.html --draw-time 0      | --draw-time: give seconds
            --draw-time 5                       | --draw-time has nothing to draw
            """)
    void aBadPlaceIsRefusedBeforeTheWork(String flags, String message) throws IOException {
        Files.writeString(folder.resolve("old.html"), "old");
        Files.createSymbolicLink(folder.resolve("link"), Path.of("old.html"));
        Files.createSymbolicLink(folder.resolve("loop.svg"), Path.of("loop.svg"));
        // The work would refuse this density.
        Run run = Run.of(inFolder("rate --log-density x --sampler 'rwm(step=1)' " + flags));
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).containsPattern(message).hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.html", "link", "loop.svg");
    }

    @Test
    void aFolderWithoutPermissionIsRefused() throws IOException {
        Path locked = Files.createDirectory(folder.resolve("locked"));
        Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-x------"));
        assumeFalse(Files.isWritable(locked), "root may write anywhere");
        assertThat(Run.of(inFolder("rate" + WALK + " --report @locked/r.html")).err())
                .contains("Permission denied");
    }

    @Test
    void aRunThatFailsLeavesTheOldFileAndNothingElse() throws IOException {
        Path old = Files.writeString(folder.resolve("r.html"), "old");
        Run run = Run.of(inFolder("rate --log-density x --sampler 'rwm(step=1)' --report @r.html --plot @p.svg"));
        assertThat(run.err()).contains("--log-density");
        assertThat(old).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("r.html");
    }

    @Test
    void aFileIsReplacedInOneMoveThroughItsLinkAndKeepsItsPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real.html"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("r.html"), real);
        Path reader = Files.createLink(folder.resolve("reader"), real);
        assertThat(page("inspect --target 'normal(0, 1)'")).endsWith("</html>\n");
        assertThat(link).isSymbolicLink();
        assertThat(reader).hasContent("old");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void theAnswerIsPrintedAsWithoutFiles() {
        String line = "profile" + WALK + " --json";
        assertThat(Run.answered(inFolder(line + " --report @r.html --plot @p.svg"))
                        .out())
                .isEqualTo(Run.answered(line).out());
    }

    @Test
    void theRatesHeadlineIsTrue() throws IOException {
        String headline = first("class=\"headline\">([^<]*)", page("rate" + WALK));
        assertThat(headline).contains("the mean is off by at most 0.01.");
        String start = first("Started at x \\S+ (\\S+),", headline);
        long promised = Long.parseLong(first("after (\\d+) steps", headline));
        long needed = Run.json("burnin" + WALK + " --tolerance 0.01 --start " + start)
                .get("steps")
                .asLong();
        assertThat(promised).isBetween(needed, 2 * needed);
    }

    @Test
    void theHeatMapsDataAreTheCurvatures() throws IOException {
        List<String> rows = csv(page("curvature" + WALK + " --draw-time 60"));
        assertThat(rows).startsWith("x,y,kappa,error,listed");
        assertThat(rows).filteredOn(row -> row.endsWith("false")).hasSize(49 * 50 / 2);
        String[] cells = rows.get(700).split(",", -1);
        double kappa = Run.json("curvature" + WALK + " --pair " + cells[0] + "," + cells[1])
                .at("/pairs/0/kappa")
                .asDouble();
        assertThat(Double.parseDouble(cells[2])).isCloseTo(kappa, within(1e-12));
    }

    @Test
    void aLongProfileIsThinnedAndSaysSo() throws IOException {
        String page = page("profile --target 'normal(0, 1)' --sampler 'rwm(step=1)' --range -3:3:20000");
        assertThat(page)
                .contains("Thinned from 20000 points", "40 of the 20000 rows")
                .hasSizeLessThan(500_000);
    }

    @Test
    void picturesThatRunOutOfWorkSaySo() throws IOException {
        Run run = Run.answered(inFolder("rate" + WALK + " --draw-time 1e-9 --report @r.html --plot @p.svg"));
        assertThat(run.err()).contains("Figure 1 is incomplete");
        assertThat(Files.readString(folder.resolve("r.html")))
                .contains("0.9177", "The limit on work")
                .doesNotContain("NaN");
    }

    @Test
    void aPlotDoesNotDependOnTheThreads() throws IOException {
        Run.answered(inFolder("rate" + WALK + " --threads 1 --plot @p.svg"));
        String one = Files.readString(folder.resolve("p.svg"));
        Run.answered(inFolder("rate" + WALK + " --threads 3 --plot @p.svg"));
        assertThat(folder.resolve("p.svg")).content(UTF_8).isEqualTo(one.replace("--threads 1", "--threads 3"));
    }

    @Test
    void aPageThatIsCutShortIsTheSameOnAnyThreadsWarmOrCold() throws IOException {
        String line = "curvature" + WALK + " --draw-time 0.05 --threads ";
        String one = page(line + 1);
        assertThat(one).contains("13 by 13 grid", "The limit on work");
        assertThat(page(line + 3)).isEqualTo(one.replace("--threads 1", "--threads 3"));
        assertThat(page("curvature" + WALK)).contains("25 by 25 grid").doesNotContain("The limit on work");
    }

    @Test
    void aGraphThatIsTooDearToFollowShowsItsBound() throws IOException {
        Files.write(
                folder.resolve("ring.txt"),
                IntStream.range(0, 101).mapToObj(x -> x + " " + (x + 1) % 101).toList());
        String page = page("rate --graph @ring.txt --draw-time 0.001");
        assertThat(page)
                .contains("They lie below this bound", "The limit on work")
                .doesNotContain("no values to draw");
        assertThat(csv(page)).startsWith("distanceSteps,bound").hasSizeGreaterThan(50);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inspect --matrix ../examples/weather.csv | null | . It does not depend on the seed.
            sample --matrix ../examples/weather.csv  | 7    | , with seed 7.
            inspect --model ../examples/gibbs.chain  | null | , with seed 7.
            """)
    void answersAndFiguresNameTheVersionAndAnySeed(String line, String seed, String ending) throws IOException {
        String program = Run.answered("--version").out().strip();
        JsonNode answer = Run.json(inFolder(line + " --seed 7 --report @r.html --plot @p.svg"));
        assertThat("mixrate " + answer.get("version").asString()).isEqualTo(program);
        assertThat(answer.get("seed")).hasToString(seed);
        assertThat(folder.resolve("r.html")).content(UTF_8).contains("Made by " + program + ending);
        assertThat(folder.resolve("p.svg")).content(UTF_8).contains("Made by " + program + ending);
    }
}
