package org.mixrate.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Transitions;

class MatrixFileTest {
    private static final double[][] WEATHER = {{0.9, 0.1}, {0.2, 0.8}};

    @TempDir
    Path folder;

    private FiniteChain read(String text) {
        return MatrixFile.read(new Saved(folder).file(text));
    }

    private static double[][] rows(FiniteChain chain) {
        Transitions steps = chain.transitions();
        double[][] rows = new double[chain.size()][chain.size()];
        for (int x = 0; x < rows.length; x++) {
            for (int y = 0; y < rows.length; y++)
                rows[x][y] =
                        x == y ? steps.stay(x) : steps.share(x) * steps.moves().at(x, y);
        }
        return rows;
    }

    static Stream<Arguments> ways() {
        return Stream.of(
                Arguments.of("0.9,0.1\n0.2,0.8", "1 2"),
                Arguments.of("\ufeff0,9;0,1\r\n;\r\n0,2;0,8\r\n", "1 2"),
                Arguments.of("0,9 0,1\n0,2 0,8\n", "1 2"),
                Arguments.of("\"0,9\",\"0,1\"\n\"0,2\",\"0,8\"\n", "1 2"),
                Arguments.of("9/10\t1/10\n1/5\t4/5\n", "1 2"),
                Arguments.of("90%, 10%\n20 %, 80%\n", "1 2"),
                Arguments.of(".9 .1\n.2 .8\n", "1 2"),
                Arguments.of(
                        "# P\n9.000000000000000222e-01 1.000000000000000056e-01\n2.000000000000000111e-01 8.000000000000000444e-01\n",
                        "1 2"),
                Arguments.of("[[0.9 0.1]\n [0.2 0.8]]\n", "1 2"),
                Arguments.of("array([[0.9, 0.1],\n       [0.2, 0.8]])\n", "1 2"),
                Arguments.of("[[0.9, 0.1], [0.2, 0.8]]", "1 2"),
                Arguments.of("     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.2  0.8\n", "1 2"),
                Arguments.of("\"V1\",\"V2\"\n0.9,0.1\n0.2,0.8\n", "1 2"),
                Arguments.of("\"\",\"V1\",\"V2\"\n\"1\",0.9,0.1\n\"2\",0.2,0.8\n", "1 2"),
                Arguments.of("\"V1\" \"V2\"\n\"1\" 0.9 0.1\n\"2\" 0.2 0.8\n", "1 2"),
                Arguments.of("Weather in 2020\n\n0.9,0.1,\n0.2,0.8,\n", "1 2"),
                Arguments.of("A transition matrix\n0.9 0.1\n0.2 0.8\n", "1 2"),
                Arguments.of(",,\n,0.9,0.1\n,0.2,0.8\n", "1 2"),
                Arguments.of("%%MatrixMarket matrix array real general\n2 2\n0.9\n0.2\n0.1\n0.8\n", "1 2"),
                Arguments.of(",0,1\n0,0.9,0.1\n1,0.2,0.8\n", "0 1"),
                Arguments.of("0,1\n0.9,0.1\n0.2,0.8\n", "0 1"),
                Arguments.of("0,0.9,0.1\n1,0.2,0.8\n", "0 1"),
                Arguments.of("     0    1\n0  0.9  0.1\n1  0.2  0.8\n", "0 1"),
                Arguments.of("state,5,7\n5,0.9,0.1\n7,0.2,0.8\n", "5 7"),
                Arguments.of(",0.5,1.5\n0.5,0.9,0.1\n1.5,0.2,0.8\n", "0.5 1.5"),
                Arguments.of("\"\";\"dry\";\"wet\"\n\"dry\";0,9;0,1\n\"wet\";0,2;0,8\n", "dry wet"),
                Arguments.of("    dry wet\ndry 0.9 0.1\nwet 0.2 0.8\n", "dry wet"),
                Arguments.of("dry,wet\n0.9,0.1\n0.2,0.8\n", "dry wet"),
                Arguments.of("dry,0.9,0.1\nwet,0.2,0.8\n", "dry wet"),
                Arguments.of(",dry,wet\n0,0.9,0.1\n1,0.2,0.8\n", "dry wet"),
                Arguments.of(",0,1\ndry,0.9,0.1\nwet,0.2,0.8\n", "dry wet"),
                Arguments.of("Weather,,\nfrom\\to,wet,dry\ndry,0.1,0.9\nwet,0.8,0.2\n", "dry wet"),
                Arguments.of(",,,\n,,dry,wet\n,dry,0.9,0.1\n,wet,0.2,0.8\n", "dry wet"));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void everyWayOfSavingGivesTheSameChain(String text, String states) {
        FiniteChain chain = read(text);
        assertThat(rows(chain)).isDeepEqualTo(WEATHER);
        assertThat(String.join(" ", chain.states())).isEqualTo(states);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0,1\n1,0\n", "a,0,1\nb,1,0\n", ",0,1\n0,0,1\n1,1,0\n", "0 1\n0 1\n1 0\n", "1,0,1\n2,1,0\n"})
    void wholeNumbersAreToldFromLabels(String text) {
        assertThat(rows(read(text))).isDeepEqualTo(new double[][] {{0, 1}, {1, 0}});
    }

    @Test
    void roundedRowsAreRescaledWithANote() {
        FiniteChain chain = read("0.33,0.33,0.33\n0.5,0.5,0\n0.67,0.17,0.17\n");
        assertThat(rows(chain)[0]).containsExactly(new double[] {1 / 3.0, 1 / 3.0, 1 / 3.0}, within(1e-15));
        assertThat(chain.notes()).singleElement().asString().contains("2 rows", "0.01");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("0.9,0.2\n0.1,0.8\n", "row 1 sums to 1.1", "transposed"),
                Arguments.of("0.50,0.51\n0.50,0.49\n", "row 1 sums to 1.01", "transposed"),
                Arguments.of("0.900,0.100\n0.200,0.790\n", "row 2 sums to 0.99", "law of the next state"),
                Arguments.of("9,1\n2,8\n", "row 1 sums to 10", "probabilities"),
                Arguments.of("a,1.1,-0.1\nb,0.2,0.8\n", "row 1 ('a'), column 2 ('b')", "negative"),
                Arguments.of("0.9,0.1\n0.2,NA\n", "row 2, column 2", "missing"),
                Arguments.of("0.9,0.1,0\n,0.8,0.2\n0,0,1\n", "row 2, column 1", "missing"),
                Arguments.of("1,0,0\n0,1,0\n,0,1\n", "row 3, column 1", "missing"),
                Arguments.of("0.9,0.1,0\n0.2,0.8\n0,0,1\n", "line 2: row 2", "ragged"),
                Arguments.of("1\n0.2,0.8\n", "row 1", "ragged"),
                Arguments.of("0.9,0.1\n0.2,0.7,0.1\n", "row 2", "ragged"),
                Arguments.of("0.5,0.25,0.25\n0.2,0.8,0\n", "2 rows and 3 columns", "square"),
                Arguments.of("1,0,0\n0,1,0\n", "2 rows and 3 columns", "square"),
                Arguments.of("0.9,x\n0.2,0.8\n", "row 1, column 2", "not a number"),
                Arguments.of("a,0.9,0.1\na,0.2,0.8\n", "'a'", "two states"),
                Arguments.of(",b,c\na,0.9,0.1\nb,0.2,0.8\n", "row 1", "different labels"),
                Arguments.of("1\n", "input.txt", "two states"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsRefusedWithItsPlaceAndCause(String text, String place, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(place)
                .hasMessageContaining(cause);
    }

    private FiniteChain measured(String distances) {
        return MatrixFile.withMetric(read(",a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\n"), new Saved(folder).file(distances));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,1,3\n1,0,2\n3,2,0\n",
                ",c,a,b\nc,0,3,2\na,3,0,1\nb,2,1,0\n",
                ",0,1,2\n0,0,1,3\n1,1,0,2\n2,3,2,0\n",
                "a,0,1,3\nb,1,0,2\nc,3,2,0\n"
            })
    void aMetricIsMatchedByLabelOrElseByOrder(String distances) {
        Metric metric = measured(distances).metric();
        assertThat(List.of(metric.between(0, 1), metric.between(1, 2), metric.between(2, 0)))
                .containsExactly(1.0, 2.0, 3.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0,1,4/1,0,2/4,2,0 | row 1 ('a'), column 3 ('c') breaks the triangle inequality
            0,1,3/1,0,2/2,2,0 | symmetric
            0,0,3/0,0,3/3,3,0 | must be positive
            1,1,3/1,0,2/3,2,0 | to itself must be 0
            0,-1,3/-1,0,2/3,2,0 | negative
            0,1/1,0 | 2 rows for 3 states
            a,0,1,3/b,1,0,2/z,3,2,0 | no 'c'
            """)
    void aTableThatIsNoMetricIsRefused(String distances, String cause) {
        assertThatThrownBy(() -> measured(distances.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
