package org.mixrate.cli.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables of docs/commands.md. */
public final class Reference {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    private final String page;

    /** A key such as {@code points[].x}, less its brackets, and the kinds of chain that it is for. */
    public record Key(String path, String kinds) {}

    public Reference() throws IOException {
        page = Files.readString(Path.of("../docs/commands.md")).replace("\r", "");
    }

    private String section(String heading) {
        int from = page.indexOf("\n## " + heading + "\n");
        return page.substring(from, page.indexOf("\n## ", from + 1));
    }

    /** The rows, by their columns' headings, of each table of a section that has this column. */
    public List<Map<String, String>> rows(String heading, String column) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (String paragraph : section(heading).split("\n\n", -1)) {
            List<List<String>> lines = paragraph
                    .lines()
                    .map(line -> Stream.of(line.split("\\|", 0))
                            .skip(1)
                            .map(String::strip)
                            .toList())
                    .toList();
            if (!paragraph.startsWith("|") || !lines.get(0).contains(column)) continue;
            for (List<String> cells : lines.subList(2, lines.size())) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int i = 0; i < cells.size(); i++) row.put(lines.get(0).get(i), cells.get(i));
                rows.add(row);
            }
        }
        return rows;
    }

    /** Those of a command, with the ones that every command has. */
    public List<Key> keys(String command) {
        List<Key> keys = new ArrayList<>();
        for (String heading : List.of("Output", command)) {
            for (Map<String, String> row : rows(heading, "Key")) {
                for (String path : code(row.get("Key"))) keys.add(new Key(path.replace("[]", ""), row.get("For")));
            }
        }
        for (Map<String, String> row : rows(command, "Its figure"))
            keys.add(new Key(code(row.get("Its figure")).get(0), "one objective"));
        return keys;
    }

    /** What stands between backticks. */
    public static List<String> code(String text) {
        return CODE.matcher(text).results().map(span -> span.group(1)).toList();
    }
}
