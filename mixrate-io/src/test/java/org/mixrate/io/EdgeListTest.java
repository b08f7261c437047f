package org.mixrate.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Weights;

class EdgeListTest {
    private static final List<String> PLAIN = List.of("1>2:1.0", "2>3:1.0", "3>1:1.0", "3>4:1.0");
    private static final List<String> WEIGHTED = List.of("Zoë>Ana María:1.5", "Ana María>李:2.0", "李>Zoë:1250.25");

    @TempDir
    Path folder;

    private GraphFile saved(String text) {
        return GraphFile.at(new Saved(folder).file(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 2\n2 3\n3 1\n3 4",
                "1\t2\r\n2\t3\r\n3 1\r\n3\t4\r\n",
                "1,2\r2,3\r3,1\r3,4\r",
                "\ufeff1;2\n2;3\n;\n3;1\n\n3;4\n",
                "  1    2\n  2    3  # a remark\n% another\n// a third\n  3    1\n  3\t\t4\n",
                "1, 2,\n2, 3,\n3, 1,\n3, 4,\n",
                "\"1\" \"2\"\n'2' '3'\n3 1\n3 4\n",
                "# FromNodeId\tToNodeId\n1\t2\n2\t1\n2\t3\n3\t1\n3\t3\n3\t4\n",
                "u v\n1 2\n2 3\n3 1\n3 4\n",
                "Node 1,Node 2\n1,2\n2,3\n3,1\n3,4\n",
                "citing cited\n1 2\n2 3\n3 1\n3 4\n",
                "Karate club\n1 2\n2 3\n3 1\n3 4\n",
                "Friends in 2020\n\nsource target\n1 2\n2 3\n3 1\n3 4\n",
                "Graph 1 of 3\n1 2\n2 3\n3 1\n3 4\n",
                "Friends, by year,,\n,,\nFrom,To,\n1,2,\n2,3,\n3,1,\n3,4,\n",
                "sep=;\nSource;Target\n1;2\n2;3\nSource;Target\n3;1\n3;4\n",
                "TARGET,SOURCE\n2,1\n3,2\n1,3\n4,3\n",
                ",1,2\n,2,3\n,3,1\n,3,4\n",
                ",source,target\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n",
                ",0,1\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n",
                "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n\"3\",3,1\n\"4\",3,4\n",
                "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 1\n\"4\" 3 4\n",
                "Source,Target,Type,Id,Label\n1,2,Undirected,0,\n2,3,Undirected,1,\n3,1,Undirected,2,\n3,4,Undirected,3,\n",
                "1 2 {}\n2 3 {}\n3 1 {}\n3 4 {}\n",
                "| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 1 |\n| 3 | 4 |\n"
            })
    void everyWayOfSavingGivesTheSameEdges(String text) {
        assertThat(Saved.edges(saved(text).read())).isEqualTo(PLAIN);
    }

    @Test
    void ratingsThatEqualSomeItemsAreNoEnds() {
        GraphFile ratings = saved("user,item,rating\nAnn,3,5\nAnn,40,3\nBob,17,4\nCy,5,1\n");

        assertThat(Saved.edges(ratings.withWeights(Weights.LENGTH).read()))
                .containsExactly("Ann>3:5.0", "Ann>40:3.0", "Bob>17:4.0", "Cy>5:1.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Zoë,Ana María,1.5\nAna María,李,2\n李,Zoë,1250.25\n",
                "Zoë;Ana María;1,5\nAna María;李;2\n李;Zoë;1.250,25\n",
                "Zoë\tAna María\t3/2\nAna\u00a0María\t李\t2\n李\tZoe\u0308\t1.25025e3\n",
                "Zoë \"Ana María\" 1,5\n\"Ana María\" 李 2\n李 Zoë 1250,25\n",
                "Zoë,Ana María,\"1,5\"\nAna María,李,2\n李,Zoë,\"1250,25\"\n",
                "who,whom,weight\nZoë,Ana María,1.5\nAna María,李,2\n李,Zoë,\"1,250.25\"\n",
                "\tsource\ttarget\tweight\n0\tZoë\tAna María\t1.5\n1\tAna María\t李\t2\n2\t李\tZoë\t1250.25\n",
                "  from to weight\n0 Zoë 'Ana María' 1.5\n1 'Ana María' 李 2\n2 李 Zoë 1250.25\n",
                "Friends\nweight,year,from,to\n1.5,2020,Zoë,Ana María\n2,2021,Ana María,李\n1250.25,2022,李,Zoë\n",
                "Zoë 'Ana María' {'weight': 1.5}\n'Ana María' 李 {'kind': 'x', 'weight': 2}\n李 Zoë {'weight': np.float64(1250.25)}\n",
                "Zoë,Ana María,1.5,1600000000\nAna María,李,2,1600000001\n李,Zoë,1250.25,1600000002\n"
            })
    void everyWayOfSavingGivesTheSameWeights(String text) {
        assertThat(Saved.edges(saved(text).withWeights(Weights.LENGTH).read())).isEqualTo(WEIGHTED);
    }

    static Stream<Arguments> lookalikes() {
        return Stream.of(
                Arguments.of("u v\nv w\n", List.of("u>v:1.0", "v>w:1.0")),
                Arguments.of("u v\n", List.of("u>v:1.0")),
                Arguments.of("a b\nu v\nb c\n", List.of("a>b:1.0", "u>v:1.0", "b>c:1.0")),
                Arguments.of("source,target\nsource,pump\n", List.of("source>target:1.0", "source>pump:1.0")),
                Arguments.of("a b\nstart end\nb c\n", List.of("a>b:1.0", "start>end:1.0", "b>c:1.0")),
                Arguments.of("a b\nstart end\nc d\n", List.of("a>b:1.0", "start>end:1.0", "c>d:1.0")),
                Arguments.of("x y\np q\n", List.of("x>y:1.0", "p>q:1.0")),
                Arguments.of("h 0\nh 1\n0 1\n", List.of("h>0:1.0", "h>1:1.0", "0>1:1.0")),
                Arguments.of("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", List.of("(0, 0)>(0, 1):1.0", "(0, 1)>(1, 1):1.0")),
                Arguments.of(
                        "\"Smith, J\",\"O\"\"Neil\"\n\"#1\",'t Hooft\n",
                        List.of("Smith, J>O\"Neil:1.0", "#1>'t Hooft:1.0")),
                Arguments.of("-1 007\n007 7\n", List.of("-1>007:1.0", "007>7:1.0")));
    }

    @ParameterizedTest
    @MethodSource("lookalikes")
    void edgesThatLookLikeSomethingElseAreKept(String text, List<String> edges) {
        assertThat(Saved.edges(saved(text).read())).isEqualTo(edges);
    }

    @Test
    void theHeaderCanBeDecidedEitherWay() {
        assertThat(Saved.edges(saved("u v\na b\n").withHeader(false).read())).containsExactly("u>v:1.0", "a>b:1.0");
        assertThat(Saved.edges(saved("a b\nb c\n").withHeader(true).read())).containsExactly("b>c:1.0");
    }

    @Test
    void anUnusualHeaderIsReadAboveWeightsAndNotedElsewhere() {
        assertThat(Saved.edges(saved("Employee,Manager,Emails\nAnn,Bob,3\nBob,Cy,4\n")
                        .withWeights(Weights.LENGTH)
                        .read()))
                .containsExactly("Ann>Bob:3.0", "Bob>Cy:4.0");
        String edges = "a,b\nb,c\nc,a\nc,d\nd,a\nd,b\n";
        assertThat(Saved.notes(saved("Employee,Manager\n" + edges).read()))
                .anyMatch(note -> note.contains("neither name recurs") && note.contains("--header"));
        assertThat(Saved.notes(saved(edges).read())).isEmpty();
    }

    @Test
    void whatWasSkippedOrGuessedIsNoted() {
        assertThat(Saved.notes(saved("Friends\nfrom,to\nAnn,bob\nbob,Ann\nbob,bob\nann,NA\n")
                        .read()))
                .hasSize(6)
                .anyMatch(note -> note.contains("Line 1") && note.contains("title"))
                .anyMatch(note -> note.contains("Line 2") && note.contains("--no-header"))
                .anyMatch(note -> note.contains("1 repeat"))
                .anyMatch(note -> note.contains("1 loop"))
                .anyMatch(note -> note.contains("'Ann', 'ann'"))
                .anyMatch(note -> note.contains("'NA'"));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("a b 5\nb c 1\n", null, "line 1: column 3 holds '5'", "--weights"),
                Arguments.of("a b\nb c\nc d 1\n", null, "line 3", "--weights"),
                Arguments.of("a b 5\nc d\nd e\n", null, "line 1", "ragged"),
                Arguments.of("a b\nc\nd e\n", null, "line 2", "missing"),
                Arguments.of("a,b\nb,\nc,d\n", null, "line 2", "missing"),
                Arguments.of("1,2\n2,NA\n", null, "'NA'", "missing"),
                Arguments.of("1,2\n#N/A,2\n", null, "'#N/A'", "missing"),
                Arguments.of("1,2.0\n2,3.0\n", null, "'2', '2.0'", "one way"),
                Arguments.of("bob,#java\n#java,ann\n", null, "line 2", "comment"),
                Arguments.of("a,\"b\nc\",d\n", null, "line 1", "quote"),
                Arguments.of("a,b\u001b[0m\n", null, "line 1", "control character"),
                Arguments.of("source,target\n", null, "input.txt", "no edge"),
                Arguments.of("# nothing\n", null, "input.txt", "empty"),
                Arguments.of("digraph g {\na -> b\n}", null, "DOT", "edge list"),
                Arguments.of(",a,b,c\na,0,1,1\nb,1,0,2\nc,1,2,0\n", Weights.IGNORE, "adjacency matrix", "--no-header"),
                Arguments.of(
                        "0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n1 0 0 1 0\n",
                        Weights.AFFINITY,
                        "adjacency matrix",
                        "--no-header"),
                Arguments.of("Ann Lee E1 {}\nBo Ray E1 {}\n", Weights.IGNORE, "line 1", "a name has a space"),
                Arguments.of("0,Ann,Bob\n1,Bob,Cy\n2,Cy,Di\n", Weights.IGNORE, "line 1", "row numbers"),
                Arguments.of("id,a,b\n1,5,6\n2,6,7\n3,7,8\n", Weights.IGNORE, "'id'", "row numbers"),
                Arguments.of("row,a,b\n101,5,6\n102,6,7\n103,7,8\n", Weights.IGNORE, "'row'", "row numbers"),
                Arguments.of("game,a,b\n101,5,6\n103,6,7\n107,7,5\n", Weights.IGNORE, "'game'", "labels"),
                Arguments.of("weight,a,b\n2,5,6\n1,6,7\n4,7,8\n", Weights.IGNORE, "'weight'", "may hold weights"),
                Arguments.of("from,to,n,year\na,b,2,9\na,c,NA,9\nb,c,1,9\n", Weights.IGNORE, "every pair", "none"),
                Arguments.of("from,to,n\na,b,2\na,c,0\nb,c,1\n", Weights.IGNORE, "every pair", "weight of 0"),
                Arguments.of("a b 1\nb c -2\n", Weights.LENGTH, "line 2", "negative"),
                Arguments.of("a b 1\nb c 0\n", Weights.AFFINITY, "line 2", "positive"),
                Arguments.of("a b 1\nb c 1e200\n", Weights.AFFINITY, "line 2", "1e150"),
                Arguments.of("a b NA\nb c 1\n", Weights.LENGTH, "line 1", "missing"),
                Arguments.of("a b 1\nb c\nc d 2\n", Weights.LENGTH, "line 2", "ragged"),
                Arguments.of("a b\nb c\n", Weights.LENGTH, "line 1", "weight is missing"),
                Arguments.of("a b 1\nb a 2\n", Weights.LENGTH, "1 and again with 2", "directed"),
                Arguments.of("a;b;1,250\nb;c;950\n", Weights.LENGTH, "line 1", "thousands"),
                Arguments.of("a;b;1,5\nb;c;1.250\n", Weights.LENGTH, "line 2", "both"),
                Arguments.of(
                        "0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n1 0 0 1 0\n",
                        Weights.IGNORE,
                        "adjacency matrix",
                        "--no-header"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsRefusedWithItsPlaceAndCause(String text, Weights weights, String place, String cause) {
        GraphFile file = weights == null ? saved(text) : saved(text).withWeights(weights);
        assertThatThrownBy(file::read)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(place)
                .hasMessageContaining(cause);
    }

    @Test
    void aFirstRowOfCountsIsNotTakenForAnEdge() {
        StringBuilder complete = new StringBuilder("7 21\n");
        for (int x = 0; x < 7; x++) {
            for (int y = 0; y < x; y++) complete.append(x + " " + y + "\n");
        }
        assertThatThrownBy(saved(complete.toString())::read).hasMessageContaining("counts of nodes and edges");
        assertThat(saved(complete.toString()).withHeader(true).read().nodes()).hasSize(7);
    }

    @Test
    void wideAndPackedFilesAreReadAndOtherEncodingsNamed() throws IOException {
        Saved saved = new Saved(folder);
        String text = "Zoë\tbob\r\n";
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        for (Path path : List.of(
                saved.file("e.txt.gz", packed.toByteArray()),
                saved.file("wide.txt", ("\ufeff" + text).getBytes(StandardCharsets.UTF_16LE)))) {
            assertThat(Saved.edges(GraphFile.at(path).read())).containsExactly("Zoë>bob:1.0");
        }
        assertThatThrownBy(GraphFile.at(saved.file("latin.txt", text.getBytes(StandardCharsets.ISO_8859_1)))::read)
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(GraphFile.at(folder.resolve("absent"))::read).hasMessageContaining("no such file");
        assertThatThrownBy(GraphFile.at(folder)::read).hasMessageContaining("folder");
    }
}
