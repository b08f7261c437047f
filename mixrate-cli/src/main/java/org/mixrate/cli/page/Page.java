package org.mixrate.cli.page;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.mixrate.cli.svg.Legible;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Evidence;

/** One self-contained HTML page: the answer, its evidence, the pictures, the rest of the story, and the command. */
public record Page(Report report, Gallery gallery, List<Plate> plates, String command, Provenance provenance) {

    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Zωκ])");

    public String html() throws IOException {
        List<Block> story = report.story().get();
        int opening = opening(story);
        String answer = HtmlBlocks.unbroken(((Block.Paragraph) story.get(0)).text());
        List<Map<String, Object>> figures = new ArrayList<>();
        for (Plate plate : plates) figures.add(plate.model);
        Map<String, Object> model = new HashMap<>();
        model.put("title", gallery.title());
        model.put("subject", gallery.subject());
        String[] sentences = SENTENCE_END.split(answer, 2);
        model.put("headline", gallery.headline().isEmpty() ? sentences[0] : gallery.headline());
        model.put(
                "answer",
                gallery.headline().isEmpty()
                        ? answer.substring(sentences[0].length()).strip()
                        : answer);
        model.put("evidence", meaning(report.result().evidence()));
        model.put("notes", report.result().notes());
        model.put("terms", gallery.terms());
        model.put("summary", HtmlBlocks.of(story.subList(1, opening)));
        model.put("figures", figures);
        model.put("detailed", story.size() > opening);
        model.put("details", HtmlBlocks.of(story.subList(opening, story.size())));
        model.put("command", command);
        model.put("provenance", provenance.sentence());
        model.put("parts", Hover.PARTS);
        model.put("style", resource("page.css"));
        model.put("script", resource("hover.js"));
        String blocks = resource("blocks.mustache");
        return Mustache.compiler()
                .emptyStringIsFalse(true)
                .withEscaper(text -> Escapers.HTML.escape(Legible.text(text)))
                .withLoader(name -> new StringReader(blocks))
                .compile(resource("page.mustache"))
                .execute(model);
    }

    /** How many blocks precede the pictures: the answer, a table of named things, and the paragraph that explains it. */
    private static int opening(List<Block> story) {
        boolean summary = story.size() > 1
                && story.get(1) instanceof Table<?> table
                && table.height() > 0
                && table.cell(0, 0) instanceof Value.Words;
        if (!summary) return 1;
        return story.size() > 3 && story.get(2) instanceof Block.Paragraph ? 3 : 2;
    }

    private static String meaning(Evidence evidence) {
        return switch (evidence) {
            case EXACT -> "exact. Finite arithmetic, whose only error is rounding.";
            case NUMERICAL -> "numerical. Computed without simulation, with an estimate of the error; not a proof.";
            case ESTIMATED -> "estimated. From simulation, so it can be off by chance; not a proof.";
        };
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
