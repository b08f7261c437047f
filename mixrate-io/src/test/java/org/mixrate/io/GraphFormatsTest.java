package org.mixrate.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Weights;

class GraphFormatsTest {
    static final String GRAPHML = """
            <?xml version='1.0' encoding='utf-8'?>
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="d0" for="edge" attr.name="weight" attr.type="double"><default>2</default></key>
              <key id="d1" for="node" attr.name="name" attr.type="string"/>
              <graph edgedefault="undirected">
                <edge source="n0" target="n1"><data key="d0">1e-8</data></edge>
                <node id="n0"><data key="d1">1</data></node>
                <node id="n1"><data key="d1">2</data></node>
                <node id="n2"><data key="d1">3</data></node>
                <edge source="n1" target="n2"/>
              </graph>
            </graphml>
            """;
    static final String GML = """
            Creator "a test"
            graph
            [
              # A remark with a [ in it.
              node [ id 10 label "1" graphics [ fill "]" x 1.5 ] ]
              node [ id 11 label "&#50;" ]
              node [ id 12 label "3" ]
              edge [ source 10 target 11 weight 1.E-08 ]
              edge [ source 11 target 12 value 2 ]
            ]
            """;
    static final String SPARSE =
            "%%MatrixMarket matrix coordinate real general\n% A remark.\n3 3 3\n1 2 1e-8\n2 3 2\n3 1 0\n";
    private static final String DENSE = "%%MatrixMarket matrix array real general\n3 3\n0\n0\n0\n1e-8\n0\n0\n0\n2\n0\n";

    @TempDir
    Path folder;

    private GraphFile saved(String text) {
        return GraphFile.at(new Saved(folder).file(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {GRAPHML, "\ufeff" + GRAPHML, GML, SPARSE, DENSE})
    void everyFormatGivesTheSameGraph(String text) {
        assertThat(Saved.edges(saved(text).withWeights(Weights.LENGTH).read()))
                .containsExactly("1>2:1.0E-8", "2>3:2.0");
        assertThat(Saved.edges(saved(text).withWeights(Weights.IGNORE).read())).containsExactly("1>2:1.0", "2>3:1.0");
        assertThatThrownBy(saved(text)::read).hasMessageContaining("--weights").hasMessageContaining("line ");
    }

    @Test
    void anEdgeWithoutDirectionIsAnArrowEachWay() {
        String symmetric = "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n";
        Graph graph = saved(symmetric).withDirection(true).read();
        assertThat(Saved.edges(graph)).containsExactly("2>1:1.0", "1>2:1.0");
        assertThat(graph.nodes()).containsExactly("1", "2", "3");
    }

    @Test
    void arrowsCountOnlyWhenAskedFor() {
        String arrows = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] directed 1 ]";
        assertThat(Saved.notes(saved(arrows).read())).singleElement().asString().contains("--directed");
        assertThat(Saved.edges(saved(arrows).withDirection(true).read())).containsExactly("1>2:1.0");
    }

    @Test
    void noEntityIsLoaded() {
        Path secret = new Saved(folder).file("secret.txt", "hidden".getBytes(StandardCharsets.UTF_8));
        String text = GRAPHML.replace(
                        "<graphml ", "<!DOCTYPE graphml [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]><graphml ")
                .replace(">3<", ">&e;<");
        assertThatThrownBy(saved(text).withWeights(Weights.LENGTH)::read)
                .hasMessageContaining("XML is broken")
                .hasMessageNotContaining("hidden");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(GRAPHML.substring(0, 400), "XML is broken"),
                Arguments.of(GRAPHML.replace("target=\"n2\"", "target=\"n9\""), "line 10: an edge names the node 'n9'"),
                Arguments.of(GRAPHML.replace("<default>2</default>", ""), "line 10: the edge's weight is missing"),
                Arguments.of(GRAPHML.replace("1e-8", "-1"), "negative"),
                Arguments.of(GRAPHML.replace("id=\"n2\"", "id=\"n1\""), "two nodes"),
                Arguments.of(GRAPHML.replace("<edge source=\"n1\" target=\"n2\"/>", "<hyperedge/>"), "hyperedge"),
                Arguments.of("<?xml version='1.0'?><gexf/>", "not GraphML"),
                Arguments.of(GML.substring(0, GML.lastIndexOf(']')), "cut short"),
                Arguments.of(GML.replace("source 11", ""), "line 9: the source is missing"),
                Arguments.of(SPARSE.replace("3 3 3", "3 3 4"), "cut short"),
                Arguments.of(SPARSE.replace("3 3 3", "3 4 3"), "square"),
                Arguments.of(SPARSE.replace("2 3 2", "2 4 2"), "line 5: '4' must be"),
                Arguments.of(SPARSE.replace("3 3 3", "2000000000 2000000000 3"), "20,000,000"),
                Arguments.of(GRAPHML + GRAPHML, "XML is broken"),
                Arguments.of("<!DOCTYPE graphml [\1]><graphml/>", "XML is broken"),
                Arguments.of(GRAPHML.replace("1e-8", "1,250"), "decimals or thousands"),
                Arguments.of(GML.replace("source 11", "source 11 weight 1,250"), "decimals or thousands"),
                Arguments.of(SPARSE.replace("2 3 2", "2 3 1,250"), "decimals or thousands"),
                Arguments.of(SPARSE.replace("real", "complex"), "line 1"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(saved(text).withWeights(Weights.LENGTH)::read)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
