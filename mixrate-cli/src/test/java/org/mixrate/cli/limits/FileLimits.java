package org.mixrate.cli.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mixrate.cli.limits.LimitsTest.refused;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.io.GraphFile;
import org.mixrate.io.MatrixFile;

/** The limits on graphs and matrices from both sides, and small files that could cost without end. */
final class FileLimits {
    private static final String SPARSE = "%%MatrixMarket matrix coordinate real general\n";
    private static final String EDGE = "<graph><node id='a'/><node id='b'/><edge source='a' target='b'/></graph>";

    private final Path folder;

    FileLimits(Path folder) {
        this.folder = folder;
    }

    void check() throws IOException {

        lines();
        matrices();
        markup();
    }

    private void lines() throws IOException {
        hasOneEdge(file("a b" + " ".repeat(999_997) + "\n"));
        refusedAsGraph(file("a b" + " ".repeat(999_998) + "\n"), "1,000,000 characters");
        hasOneEdge(file("a " + "b".repeat(10_000)));
        refusedAsGraph(file("a " + "\u0301\u0316".repeat(400_000)), "10,000 characters");
        refusedAsGraph(file("( ".repeat(400_000)), "line 1");
        refusedAsGraph(file("a b 1" + ",000".repeat(200_000) + ".5\nb c 1\n"), "line ");
        refusedAsGraph(packed("a", 2000), "1,000,000 characters");
        refused(() -> MatrixFile.read(packed("0", 2000)), "MB that Java was given");
    }

    private void matrices() throws IOException {
        refused(() -> MatrixFile.read(file("0 ".repeat(4002))), "4,000 states");
        refused(() -> MatrixFile.read(file("0 1\n".repeat(5000))), "4,000 states");
        refused(() -> MatrixFile.read(file("[[0, 1]" + " ".repeat(2_000_000) + "x")), "1,000,000 characters");
        refused(() -> MatrixFile.read(file(SPARSE + "2000000000 2000000000 1\n1 1 1\n")), "20,000,000");
        refused(() -> MatrixFile.read(file(SPARSE + "2 2 2000000000\n1 1 1\n")), "200,000,000");
        refused(() -> MatrixFile.read(file(SPARSE.replace("coordinate", "array") + "20000 20000\n")), "200,000,000");
        Path hollow = file(SPARSE + "20000000 20000000 1\n1 2 1\n");
        refused(() -> MatrixFile.read(hollow), "some row sums to 0");
        refused(() -> MatrixFile.withMetric(TransitionMatrix.of(new double[][] {{0, 1}, {1, 0}}), hollow), "2,000");
        refusedAsGraph(hollow, "20,000,000 nodes for only 1 edge");
    }

    private void markup() throws IOException {
        hasOneEdge(file("<graphml>" + "<a>".repeat(999) + "</a>".repeat(999) + EDGE + "</graphml>"));
        refusedAsGraph(file("<graphml>" + "<a>".repeat(1000)), "1,000 levels");
        hasOneEdge(file("<graphml><desc>" + "&amp;".repeat(200_000) + "</desc>" + EDGE + "</graphml>"));
        StringBuilder laughs = new StringBuilder("<!DOCTYPE graphml [<!ENTITY e0 'ha'>");
        for (int k = 1; k < 40; k++) laughs.append("<!ENTITY e" + k + " '" + ("&e" + (k - 1) + ";").repeat(10) + "'>");
        refusedAsGraph(file(laughs + "]><graphml><desc>&e39;</desc>" + EDGE + "</graphml>"), "e39");
        Path other = Files.writeString(folder.resolve("other.xml"), EDGE);
        refusedAsGraph(
                file("<!DOCTYPE graphml [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><graphml>&e;</graphml>"),
                "XML is broken");
        String nodes = " node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]";
        hasOneEdge(file("graph [" + " a [".repeat(200_000) + " ]".repeat(200_000) + nodes));
        refusedAsGraph(file("graph [ label \"" + "a".repeat(1_000_001) + "\"" + nodes), "1,000,000 characters");
    }

    /** So many million copies of a letter. Packed pieces may simply follow one another. */
    private Path packed(String letter, int millions) throws IOException {
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(piece)) {
            out.write(letter.repeat(1_000_000).getBytes(StandardCharsets.UTF_8));
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (int k = 0; k < millions; k++) piece.writeTo(whole);
        return Files.write(folder.resolve("packed.gz"), whole.toByteArray());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("input.txt"), text);
    }

    private static void hasOneEdge(Path file) {
        assertThat(GraphFile.at(file).read().lazyWalk(0.5).edges().size()).isEqualTo(1);
    }

    private static void refusedAsGraph(Path file, String words) {
        refused(() -> GraphFile.at(file).withWeights(Weights.LENGTH).read(), words);
    }
}
