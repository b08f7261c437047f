package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.docs.Reference;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeType;

/** Runs each cell of the reference's table of commands against kinds of chain, and holds its answer to the reference. */
class CellsTest {
    private static final String KINDS = "Kinds of chain";
    private static final String MEANINGLESS = "no sampler";

    /** A start is a number, a list or a name; pairs are counted by a burn-in and listed by a curvature. */
    private static final Set<String> OF_SEVERAL_TYPES = Set.of("start", "pairs");

    private static final String TERMS_OF_ART = "[Cc]urvature|Ricci|Wasserstein|[κω]|[WC]\\(x\\)|contract|bracket|\\^n";

    private static final Map<String, JsonNodeType> TYPES = new HashMap<>();

    record Cell(String command, Map<String, String> chain, String promise) {
        String method() {
            return chain.get("Method");
        }

        boolean takesSampler() {
            return chain.get("Takes a sampler").equals("yes");
        }

        /** With what the command needs, and settings that make it quick. */
        String line() {
            String sampler = method().equals("R^d") ? " --sampler 'mala(step=0.9)'" : " --sampler 'ula(step=0.5)'";
            String own = switch (command) {
                case "tune" -> " --sampler rwm --objective precision";
                case "compare" -> sampler + " --sampler 'ula(step=0.6)'";
                case "runlength" -> " --error 0.1" + (takesSampler() ? sampler : "");
                default -> takesSampler() ? sampler : "";
            };
            boolean budgeted = method().equals("R^d") && !command.equals("inspect");
            return command + " " + Reference.code(chain.get("Named as in")).get(0) + own
                    + (budgeted ? " --budget 3e5" : "");
        }

        @Override
        public String toString() {
            return command + ": " + chain.get("Chain");
        }
    }

    static List<Cell> cells() throws IOException {
        Reference reference = new Reference();
        List<Map<String, String>> chains = reference.rows(KINDS, "Named as in");
        List<Map<String, String>> table = reference.rows(KINDS, "`rate`");
        assertThat(table).hasSameSizeAs(chains).hasSizeGreaterThan(10);
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < chains.size(); i++) {
            assertThat(table.get(i)).containsEntry("Chain", chains.get(i).get("Chain"));
            for (Question question : Question.values())
                cells.add(new Cell(
                        question.toString(), chains.get(i), table.get(i).get("`" + question + "`")));
        }
        return cells;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cells")
    void itAnswersInTheKeysOfTheReferenceOrSaysWhyItHasNoMeaning(Cell cell) throws IOException {
        if (MEANINGLESS.equals(cell.promise())) {
            assertThat(refusal(cell.line())).contains("is the whole chain, with " + MEANINGLESS);
            return;
        }
        JsonNode answer = Run.json(cell.line());
        assertThat(answer.get("evidence").asString()).isEqualTo(cell.promise());
        if (answer.get("seed").isNull() && !cell.method().equals("line"))
            assertThat(Run.json(cell.line() + " --seed 5")).isEqualTo(answer);
        assertThat(answer.get("seed").isNull()).isEqualTo(!cell.promise().equals("estimated"));
        assertThat(answer.get("noteCodes").size()).isEqualTo(answer.get("notes").size());
        assertThat(answer.has("reasonCode")).isEqualTo(answer.has("reason"));
        assertThat(answer.path("warningCodes").size())
                .isEqualTo(answer.path("warnings").size());
        List<Reference.Key> keys = new Reference().keys(cell.command());
        assertThat(keys.stream().map(Reference.Key::path)).containsAll(answer.propertyNames());
        for (Reference.Key key : keys) {
            boolean simulated = cell.command().equals("sample") && key.path().equals("support");
            if (key.kinds().equals("all") || (key.kinds().contains(cell.method()) && isPlain(key) && !simulated))
                assertThat(answer.at("/" + key.path().replace(".", "/0/")).isMissingNode())
                        .as("%s is missing", key)
                        .isFalse();
        }
        for (JsonNode entry : answer.path("samplers")) {
            for (Reference.Key key : new Reference().keys("rate")) {
                if (key.kinds().equals("all") && !Set.of("version", "seed").contains(key.path()))
                    assertThat(entry.has(key.path())).as("%s", key).isTrue();
            }
        }
        answer.forEachEntry((key, value) -> {
            if (value.isNull() || OF_SEVERAL_TYPES.contains(key)) return;
            assertThat(value.getNodeType()).as(key).isEqualTo(TYPES.computeIfAbsent(key, first -> value.getNodeType()));
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cells")
    void itOpensInPlainWordsAndItsPicturesKeepTheirData(Cell cell) throws IOException {
        if (MEANINGLESS.equals(cell.promise())) return;
        Report report = Run.report(cell.line());
        assertThat(report.story().headline()).endsWith(".").doesNotContainPattern(TERMS_OF_ART);
        Gallery gallery = report.gallery().get();
        assertThat(report.title() + gallery.headline()).doesNotContainPattern(TERMS_OF_ART);
        PictureData.assertWhole(gallery);
    }

    /** Whether every chain of a method has it, and not one of a choice of keys or only some of those chains. */
    private static boolean isPlain(Reference.Key key) {
        return !key.kinds().contains(" in ")
                && !Set.of("target", "sampler", "update", "graph", "matrix").contains(key.path());
    }

    /** Any flag that the command takes, and that is for other chains than this one. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("cells")
    void aFlagThatWouldBeIgnoredIsRefused(Cell cell) {
        if (MEANINGLESS.equals(cell.promise())) return;
        for (Flag flag : Commands.named(cell.command()).flags()) {
            if (cell.line().contains(flag.name() + " ") || bearsOn(flag.name(), cell)) continue;
            assertThat(refusal(cell.line() + " " + (flag.takesValue() ? flag.example() : flag.name())))
                    .as(flag.name())
                    .containsPattern(
                            "has no bearing|cannot be combined|is the whole chain|belongs to| needs --|is for ");
        }
    }

    private static boolean bearsOn(String flag, Cell cell) {
        String named = cell.chain().get("Named as in");
        boolean finite = cell.method().equals("finite");
        boolean model = named.contains("--model");
        boolean couples = !finite && !named.contains("circle");
        boolean simulated =
                cell.method().equals("R^d") || (couples && cell.command().equals("sample"));
        return switch (flag) {
            case "--target", "--log-density", "--update", "--model", "--graph", "--matrix", "--sampler" -> false;
            case "--support" -> !finite && !model;
            case "--data" -> model;
            case "--mass" -> cell.takesSampler() && (model || simulated);
            case "--budget" -> simulated;
            case "--lag", "--pairs" -> couples;
            case "--idleness", "--weights", "--directed", "--header", "--no-header" -> named.contains("--graph");
            case "--metric" -> named.contains("--matrix");
            case "--nodes" -> finite;
            case "--range" -> cell.method().equals("line");
            case "--at" -> cell.command().equals("profile") || finite || cell.takesSampler();
            case "--start", "--tolerance" -> cell.command().equals("burnin");
            default -> true;
        };
    }

    private static String refusal(String line) {
        Run run = Run.example(line);
        assertThat(run.status()).as(line).isEqualTo(Main.BAD_INPUT);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).as(line).hasLineCount(1);
        return run.err();
    }
}
