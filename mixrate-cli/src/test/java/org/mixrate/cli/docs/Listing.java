package org.mixrate.cli.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A code block of the README or a page of the docs.
 *
 * @param label the words after its opening fence; "indented" if it has none
 * @param next its output or its data: a bare or JSON block that follows with no prose between
 */
public record Listing(String place, String label, String text, Optional<Listing> next) {
    public static final String INDENTED = "indented";

    private static final Pattern BLOCK =
            Pattern.compile("(?m)^( *)```(.*)\\n((?:.*\\n)*?) *```$|(?<=\\n\\n)( {4}.*(?:\\n {4}.*)*)$");
    private static final Pattern INLINE = Pattern.compile("`((?:bin/)?mixrate [^`A-Z…]*--[^`A-Z…]*)`");

    /** Of every page but install.md, whose examples need an installed product and are run with it. */
    public static List<Listing> all() throws IOException {
        List<Listing> all = new ArrayList<>(in(Path.of("../README.md")));
        try (Stream<Path> pages = Files.walk(Path.of("../docs"))) {
            for (Path page : pages.sorted().toList()) {
                if (page.toString().endsWith(".md") && !page.endsWith("install.md")) all.addAll(in(page));
            }
        }
        return all;
    }

    /** A block that follows another is reached through that one. A whole command in a sentence counts as a block. */
    private static List<Listing> in(Path page) throws IOException {
        String text = Files.readString(page).replace("\r", "");
        List<MatchResult> blocks = BLOCK.matcher(text).results().toList();
        List<Listing> listings = new ArrayList<>();
        Optional<Listing> next = Optional.empty();
        for (int i = blocks.size() - 1; i >= 0; i--) {
            MatchResult block = blocks.get(i);
            boolean fenced = block.group(4) == null;
            Listing listing = new Listing(
                    place(page, text, block),
                    fenced ? block.group(2).strip() : INDENTED,
                    block.group(fenced ? 3 : 4).stripTrailing().stripIndent(),
                    next);
            boolean attached = i > 0
                    && List.of("", "json").contains(listing.label)
                    && text.substring(blocks.get(i - 1).end(), block.start()).isBlank();
            next = attached ? Optional.of(listing) : Optional.empty();
            if (!attached) listings.add(0, listing);
        }
        INLINE.matcher(text)
                .results()
                .forEach(span ->
                        listings.add(new Listing(place(page, text, span), "sh", span.group(1), Optional.empty())));
        return listings;
    }

    private static String place(Path page, String text, MatchResult block) {
        return page.getFileName() + ":"
                + (1
                        + text.substring(0, block.start())
                                .chars()
                                .filter(c -> c == '\n')
                                .count());
    }

    @Override
    public String toString() {
        return place;
    }
}
