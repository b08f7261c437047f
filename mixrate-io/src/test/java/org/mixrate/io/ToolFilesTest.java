package org.mixrate.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Weights;

/** The conventions of NetworkX, Gephi, SciPy and KONECT. */
class ToolFilesTest {
    private static final String NODES = "<node id='a'/><node id='b'/><node id='c'/>";
    private static final String GML_NODES = "node [ id a ] node [ id b ] node [ id c ]";
    private static final String TWO_KEYS = "<graphml><key id='d1' for='edge' attr.name='weight' attr.type='long'/>"
            + "<key id='d0' for='edge' attr.name='weight' attr.type='double'/><graph>" + NODES
            + "<edge source='a' target='b'><data key='d1'>1</data></edge>"
            + "<edge source='b' target='c'><data key='d0'>0.5</data></edge></graph></graphml>";
    private static final String MARKET = "%%MatrixMarket matrix coordinate real ";

    @TempDir
    Path folder;

    private GraphFile saved(String text) {
        return GraphFile.at(new Saved(folder).file(text));
    }

    @Test
    void keysOfOneNameAreOneWeight() {
        assertThat(Saved.edges(saved(TWO_KEYS).withWeights(Weights.LENGTH).read()))
                .containsExactly("a>b:1.0", "b>c:0.5");
        assertThatThrownBy(saved(TWO_KEYS)::read).hasMessageContaining("--weights");
    }

    @Test
    void twoDefaultsMustAgree() {
        String text = TWO_KEYS.replace("<data key='d1'>1</data>", "")
                .replace("'long'/>", "'long'><default>2</default></key>")
                .replace("'double'/>", "'double'><default>2.0</default></key>");
        assertThat(Saved.edges(saved(text).withWeights(Weights.LENGTH).read())).containsExactly("a>b:2.0", "b>c:0.5");
        assertThatThrownBy(saved(text.replace("2.0", "3.0")).withWeights(Weights.LENGTH)::read)
                .hasMessageContaining("different defaults");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Source,Target,Type,Id,Weight\na,b,Directed,0,1\nb,c,Undirected,1,1\n",
                "type;source;target\nDIRECTED;a;b\nMutual;b;c\n",
                "source,target,directed\na,b,True\nb,c,False\n",
                "graph [ " + GML_NODES + " edge [ source a target b directed 1 ] edge [ source b target c ] ]",
                "graph [ " + GML_NODES
                        + " edge [ source a target b ] edge [ source b target c directed 0 ] directed 1 ]",
                "<graphml><graph edgedefault='undirected'>" + NODES
                        + "<edge source='a' target='b' directed='1'/><edge source='b' target='c'/></graph></graphml>",
                "<graphml><graph edgedefault='directed'>" + NODES
                        + "<edge source='a' target='b'/><edge source='b' target='c' directed='0'/></graph></graphml>"
            })
    void anEdgeKeepsItsOwnDirection(String text) {
        assertThat(Saved.edges(saved(text).withDirection(true).read()))
                .containsExactly("a>b:1.0", "b>c:1.0", "c>b:1.0");
        Graph plain = saved(text).read();
        assertThat(Saved.edges(plain)).containsExactly("a>b:1.0", "b>c:1.0");
        assertThat(Saved.notes(plain)).anyMatch(note -> note.contains("--directed"));
    }

    @Test
    void aDirectionThatIsNoTruthValueIsRefusedWhereItCounts() {
        GraphFile file = saved("source,target,directed\na,b,maybe\n");
        assertThat(Saved.edges(file.read())).hasSize(1);
        assertThatThrownBy(file.withDirection(true)::read).hasMessageContaining("line 2: 'directed' is 'maybe'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a b 1\nb c 1\n",
                "a;b;1,0\nb;c;1,0\n",
                "a b {'weight': 1.0}\nb c {}\n",
                ",source,target,weight\n0,a,b,1.0\n1,b,c,1.0\n"
            })
    void weightsOfOneNeedNoMeaning(String text) {
        assertThat(Saved.edges(saved(text).read())).containsExactly("a>b:1.0", "b>c:1.0");
    }

    @Test
    void otherWeightsStillDo() {
        assertThatThrownBy(saved("a b 1\nb c 2\n")::read).hasMessageContaining("line 2: column 3 holds '2'");
        assertThatThrownBy(saved("a;b;1,000\nb;c;1\n")::read).hasMessageContaining("thousands");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 1\n",
                "\ufeff%bip\r\n1\t1 \r\n1\t2 \r\n2\t1 \r\n",
                "% bip positive\n1 1\t1 1600000000\n1 2\t1 1600000001\n2 1\t1 1600000002\n",
                "% bip unweighted,\n1,1\n1,2\n2,1\n"
            })
    void theSidesOfABipartiteGraphAreKeptApart(String text) {
        Graph graph = saved(text).read();
        assertThat(Saved.edges(graph)).containsExactly("L1>R1:1.0", "L1>R2:1.0", "L2>R1:1.0");
        assertThat(Saved.notes(graph)).singleElement().asString().contains("bipartite");
    }

    @Test
    void konectSaysWhetherEdgesAreArrows() {
        assertThat(Saved.edges(
                        saved("% sym unweighted\n1 2\n").withDirection(true).read()))
                .containsExactly("1>2:1.0", "2>1:1.0");
        GraphFile arrows = saved("% asym unweighted\n1 2\n");
        assertThat(Saved.edges(arrows.withDirection(true).read())).containsExactly("1>2:1.0");
        assertThat(Saved.notes(arrows.read())).singleElement().asString().contains("--directed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"% sym positive\n1 2\n1 3\n2 1\n1 2\n", "% sym multiposweighted\n1 2 1 7\n1 3 2 8\n2 1 5 9\n"})
    void theAffinitiesOfParallelEdgesAdd(String text) {
        FiniteChain walk = saved(text).withWeights(Weights.AFFINITY).read().lazyWalk(0);
        assertThat(walk.transitions().probability(0, 0)).isEqualTo(0.75);
    }

    @Test
    void whatKonectAnnouncesAndLacksIsNoted() {
        assertThat(Saved.notes(saved("% sym dynamic\n% 3 4 4\n1 2 +1 5\n1 2 -1 6\n")
                        .withWeights(Weights.IGNORE)
                        .read()))
                .anyMatch(note -> note.contains("removes edges"))
                .anyMatch(note -> note.contains("cut short"))
                .anyMatch(note -> note.contains("announces 4 nodes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"general", "symmetric"})
    void repeatedMatrixMarketEntriesAdd(String kind) {
        String text = MARKET + kind + "\n3 3 5\n2 1 3\n3 1 1\n3 2 4\n2 1 -0.5\n3 1 -1\n";
        assertThat(Saved.edges(saved(text).withWeights(Weights.LENGTH).read())).containsExactly("2>1:2.5", "3>2:4.0");
    }

    @Test
    void theTwoTrianglesAreOneEdge() {
        String text = MARKET + "general\n2 2 3\n1 2 1\n1 2 1\n2 1 2\n";
        assertThat(Saved.edges(saved(text).withWeights(Weights.LENGTH).read())).containsExactly("1>2:2.0");
    }

    @Test
    void aSymmetricMatrixAddsItsRepeatsAndMustBeSymmetric() {
        Saved saved = new Saved(folder);
        String text = MARKET + "symmetric\n2 2 5\n1 1 0.5\n2 1 0.125\n2 1 0.125\n2 2 0.75\n1 1 0.25\n";
        FiniteChain chain = MatrixFile.read(saved.file(text));
        assertThat(chain.transitions().stay(0)).isEqualTo(0.75);
        assertThat(chain.transitions().probability(0, 0)).isEqualTo(0.25);
        assertThatThrownBy(() -> MatrixFile.read(saved.file(text.replace("1 1 0.25", "1 2 0.5"))))
                .hasMessageContaining("across the diagonal");
    }

    @Test
    void aNegativeEntryFromRoundingIsZero() {
        Saved saved = new Saved(folder);
        FiniteChain chain = MatrixFile.read(saved.file("0.9,0.1,-3e-18\n0.5,-2e-16,0.5\n0,0.2,0.8\n"));
        assertThat(chain.edges().size()).isEqualTo(2);
        assertThat(chain.transitions().stay(1)).isZero();
        assertThat(chain.notes()).singleElement().asString().contains("2 values below 0");
        assertThat(MatrixFile.read(saved.file("1,-3e-18\n2e-18,1\n")).notes())
                .anyMatch(note -> note.contains("1 positive value"));
        assertThatThrownBy(() -> MatrixFile.read(saved.file("1,-1e-9\n0.5,0.5\n")))
                .hasMessageContaining("cannot be negative");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-0.5,0.5\n0.1,-0.1\n@rows sum to 0, so it is the generator",
                "-0.67,0.33,0.33\n0,0,0\n4,1,-5\n@expm(t * Q)",
                "-0.5,0.1\n0.5,-0.1\n@expm(t * Q.T)",
                "1,-1\n-1,1\n@Laplacian",
                "-0.5,1.5\n0.5,0.5\n@cannot be negative"
            })
    void aGeneratorIsNamed(String example) {
        String[] parts = example.split("@", -1);
        assertThatThrownBy(() -> MatrixFile.read(new Saved(folder).file(parts[0])))
                .hasMessageContaining(parts[1]);
    }
}
