package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;

/** Each row is a text and words that its refusal must hold. */
class StanRefusalsTest {
    private static final String X = "parameters { real x; }\n";

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            while (1) {}                                       @ The limit is 10,000,000 passes
            vector[2000000000] v;                              @ is too large
            matrix[3000, 3000] m; m = m * m;                   @ steps for one run
            matrix[2, 2] m; m = m^2;                           @ matrix_power
            target += tail([x, x]', 3);                        @ program: in tail, the index 0
            array[3] real a; a[4] = x;                         @ the index 4 is out of range for a, which is array[3] real
            vector[3] v; target += v[0:2];                     @ the index 0 is out of range for v
            vector[3] v; target += v[{1, 5}];                  @ the index 5 is out of range for v
            int i; vector[3] v; target += v[i];                @ used before it is assigned
            target += segment([x, 1]', 2, 2);                  @ in segment, the index 3
            target += x[1];                                    @ too many indices
            vector[3] v; target += v[1.0];                     @ must be an int
            vector[3] v; target += v[1:(x > 0)];               @ depends on the parameters
            x ~ normal(0, -1);                                 @ normal needs sigma > 0, but sigma is -1
            [x, x] ~ normal(0, [1, 0]);                        @ sigma[2] is 0
            x ~ normal(0);                                     @ normal(mu, sigma)
            x ~ nromal(0, 1);                                  @ Did you mean normal?
            x ~ yule_simon(1);                                 @ unsupported distribution 'yule_simon'
            -1 ~ poisson(exp(x));                              @ poisson needs y >= 0, but y is -1
            1.5 ~ poisson(exp(x));                             @ a distribution of ints
            3 ~ categorical([x, 1 - x]');                      @ from 1 to 2, but one is 3
            0 ~ normal(x, 1) T[1, ];                           @ below its truncation
            1 ~ poisson_log(x) T[0, ];                         @ poisson_log_lccdf
            target += poisson_lpdf(1 | x);                     @ Write poisson_lpmf
            target += normal_rng(0, 1);                        @ normal_rng is not supported
            if (0) target += lambert_w0(x);                    @ unsupported function 'lambert_w0'
            if (0) target += y;                                @ unknown name 'y'
            target += integrate_1d(f, 0, 1);                   @ integrate_1d is not supported
            target += ode_rk45(1, 0, 1);                       @ ode_rk45 needs the name of a function
            target += is_data__(x);                            @ unsupported function
            tuple(real, real) t; target += t;                  @ a tuple cannot stand here
            tuple(real, real) t = (1, 2, 3);                   @ a tuple of 2 is due here, not one of 3
            tuple(real, int) t = (1, x);                       @ t.2 takes int here
            tuple(real, real) t; target += t.3;                @ unknown name 't.3'
            target += (x, 1).3;                                @ has no member 3
            complex z;                                         @ 'complex' is not supported
            real<lower=0> y;                                   @ a local variable takes no bounds
            x = 1;                                             @ it is a parameter
            for (i in 1:2) i = 1;                              @ a loop's variable
            real x;                                            @ already declared
            int n = x;                                         @ n takes int here, not real
            int n = 2000000000; n += n;                        @ overflows
            target += 1 / 0;                                   @ divided by zero
            vector[2] v; vector[3] w; target += v + w;         @ vector[2] and vector[3]
            vector[2] v; vector[3] w; v ~ normal(w, 1);        @ vector[2] and vector[3]
            vector[2] v; vector[1] w; v = w;                   @ vector[2] and vector[1]
            vector[2] v; target += v + v';                     @ cannot take vector[2] with row_vector[2]
            vector[2] v; target += v * v;                      @ Write .*
            matrix[2, 2] m; m ~ normal(0, 1);                  @ to_vector
            [x, 1] ~ multi_normal([0, 0], [[1, 2], [2, 1]]);   @ positive definite
            reject("no ", 3);                                  @ reject: no 3
            break;                                             @ outside any loop
            exp(x);                                            @ is not used
            real y; y <- 1;                                    @ written with '='
            x ~ normal(0, 1) x ~ normal(0, 1);                 @ ';' is missing
            x ~ normal(0, 1)                                   @ ';' is missing
            double y;                                          @ 'double' is not a type
            target += x ** 2;                                  @ Write ^
            """)
    void statements(String text, String words) {
        assertRefused(() -> Stan.model(X + "model { " + text + " }"), "(line 2, ", words);
    }

    /** These are refused only at a point that leads there. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            target += 1 %/% (x < 0);                   @ an int is divided by zero
            while (x > 0) {}                           @ the limit of 16,384 passes
            if (x > 0) target += [1, 2][3];            @ the index 3 is out of range
            target += [1, 2][1 + 2 * (x > 0)];         @ an index is out of range
            if (x > 0) fatal_error("broken");          @ fatal_error: broken
            """)
    void faultsOfSomePoints(String text, String words) {
        Model model = Stan.model(X + "model { " + text + " }");
        assertThat(Batch.at(model, -1).logDensity()[0]).isFinite();
        assertRefused(() -> Batch.at(model, 1), "(line 2, ", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            model { }                                                       @ has no parameters
            `#include "other.stan"`                                         @ reads no other file
            parameters { real x; } modle { }                                @ Did you mean model?
            parameters { real x; } data { }                                 @ out of order
            parameters { real x; } model {                                  @ ends too soon
            parameters { real x; } update { x = 1; }                        @ gibbs.chain
            parameters { int k; }                                           @ cannot be an int
            parameters { real x = 1; }                                      @ only declarations
            parameters { real<lower=1, upper=0> x; }                        @ they are 1 and 0
            parameters { real<lower=0, offset=1> x; }                       @ cannot be mixed
            parameters { sum_to_zero_matrix[2, 2] x; }                      @ 'sum_to_zero_matrix' is not supported
            data { int N; } parameters { real x; }                          @ N is missing: no data were given
            transformed data { real<lower=0> a = -1; }                      @ a must be at least 0, but it is -1
            functions { real f() { return f(); } } transformed data { real a = f(); }   @ nested too deeply
            functions { real g_lpdf(vector y, vector m) { return 0; } real g_lcdf(real y, vector m) { return 0; } } parameters { vector[2] x; } model { x ~ g(x) T[, 1]; }   @ Write a loop
            functions { real f() { } } transformed data { real a = f(); }               @ must return real
            functions { real f(vector v) { return 1; } } transformed data { real a = f(1); }   @ f(vector v)
            """)
    void programs(String text, String words) {
        assertRefused(() -> Stan.model(text), "(line 1, ", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            {"N": 2, "heigth": [1, 2]}             @ height is missing @ Did you mean heigth? It must be vector[2]
            {"N": 2, "height": [1, 2, 3]}          @ height is declared as vector[2] @ a list of 3 numbers
            {"N": 2, "height": [[1], [2]]}         @ height @ a list of 2 lists of 1 number
            {"N": 1, "height": 3}                  @ height @ a single number
            {"N": 2, "height": [1, -2]}            @ height[2] must be at least 0 @ it is -2
            {"N": 2, "height": [1, NaN]}           @ height[2] @ it is NaN
            {"N": 0, "height": []}                 @ N must be at least 1 @ it is 0
            {"N": 2.5}                             @ N must be an int @ 2.5
            {"N": 2, "height": [1, null]}          @ height holds null @ line 1 of the data
            {"N": 2, "height": [1, "NA"]}          @ height holds the text "NA" @ no number
            {"N": 2, "height": [[1, 2], [3]]}      @ height @ ragged
            {"N": 1, "height": [1], "p": [1, 1]}   @ p, of type simplex @ sum to 1
            {"N": 2, "N": 3}                       @ Duplicate @ line 1, column
            {"N": 2,                               @ cannot be read as JSON @ line 1, column
            N <- 2                                 @ cannot be read as JSON @ one JSON object
            ``                                     @ cannot be read as JSON @ it is empty
            """)
    void data(String json, String first, String second) {
        String program = "data { int<lower=1> N; vector<lower=0>[N] height; simplex[2] p; } " + X;
        assertRefused(() -> Stan.model(program, json), first, second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            update { x ~ normal(0, 1); }                                 @ draws with _rng
            update { x = -1; x = normal_rng(0, x); }                     @ sigma is -1
            update { while (x < 0) x = normal_rng(0, 1); }               @ a fixed number of draws
            model { }                                                    @ no block 'model'
            """)
    void chains(String text, String words) {
        assertRefused(() -> Stan.sweep(X + text), "(line 2, ", words);
    }

    @Test
    void filesAreNamed(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(
                folder.resolve("m.stan"), "\uFEFFdata { real y; }\r\n" + X + "model { y ~ normal(x, 1); }");
        Path data = Files.writeString(folder.resolve("d.json"), "{\"z\": 1}");
        assertRefused(() -> Stan.model(program, data), "m.stan: the data variable y is missing from " + data, "line 1");
        assertRefused(() -> Stan.model(program, folder.resolve("none.json")), "none.json", "no such file");
        Files.writeString(data, "{\"y\": 3, \"note\": {\"unused\": \"text\"}}", StandardCharsets.UTF_16);
        assertThat(Batch.at(Stan.model(program, data), 1).gradient()[0][0]).isEqualTo(2);
        Files.writeString(program, X, StandardCharsets.UTF_16);
        assertRefused(() -> Stan.model(program), "m.stan", "UTF-8");
    }

    private static void assertRefused(ThrowingCallable reading, String... words) {
        assertThatThrownBy(reading).isInstanceOf(InputException.class).hasMessageContainingAll(words);
    }
}
