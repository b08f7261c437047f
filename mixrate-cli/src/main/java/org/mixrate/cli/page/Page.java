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
import org.mixrate.cli.svg.Legible;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Story;
import org.mixrate.result.Evidence;

/** One self-contained HTML page: the answer, its evidence, the pictures, the rest of the story, and the command. */
public record Page(Report report, Gallery gallery, List<Plate> plates, String command, Provenance provenance) {

    public String html() throws IOException {
        Story story = report.story();
        boolean ownHeadline = !gallery.headline().isEmpty();
        List<Map<String, Object>> figures = new ArrayList<>();
        for (Plate plate : plates) figures.add(plate.model);
        Map<String, Object> model = new HashMap<>();
        model.put("title", report.title());
        model.put("subject", report.subject());
        model.put("headline", ownHeadline ? gallery.headline() : HtmlBlocks.unbroken(story.headline()));
        model.put("answer", HtmlBlocks.unbroken(ownHeadline ? story.answer() : story.afterHeadline()));
        model.put("evidence", meaning(report.result().evidence()));
        model.put("notes", report.result().notes());
        model.put("terms", gallery.terms());
        model.put("summary", HtmlBlocks.of(story.summary()));
        model.put("figures", figures);
        model.put("detailed", !story.details().isEmpty());
        model.put("details", HtmlBlocks.of(story.details()));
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

    private static String meaning(Evidence evidence) {
        return switch (evidence) {
            case EXACT -> "exact. Finite arithmetic, whose only error is rounding.";
            case NUMERICAL -> "numerical. Computed without simulation, with an estimate of the error; not a proof.";
            case ESTIMATED -> "estimated. From simulation, so it can be off by chance; not a proof.";
            case PROVED ->
                "proved. The theorem has a certificate. The pictures are numerical, and no part of the proof.";
        };
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
