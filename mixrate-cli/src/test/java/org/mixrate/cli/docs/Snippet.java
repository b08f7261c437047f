package org.mixrate.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.mixrate.Convergence;
import org.mixrate.io.GraphFile;
import org.mixrate.lang.Formula;

/** Compiles and runs the Java of a page: statements, or declarations of types. */
public final class Snippet {
    private static final String IMPORTS = Stream.of(
                    "java.nio.file",
                    "java.util",
                    "java.util.function",
                    "org.mixrate",
                    "org.mixrate.chain",
                    "org.mixrate.chain.finite",
                    "org.mixrate.io",
                    "org.mixrate.lang",
                    "org.mixrate.numerics",
                    "org.mixrate.proof",
                    "org.mixrate.proof.statement",
                    "org.mixrate.reason",
                    "org.mixrate.result",
                    "org.mixrate.result.finite")
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining(" ", "", " import org.mixrate.chain.Observable;"));

    /** A number after a declaration is its value, to the digits shown. */
    private static final Pattern SHOWN =
            Pattern.compile("(?m)^((?:double|long|int) (\\w+) = .*;) +// (-?\\d+(?:\\.\\d+)?)\\b.*$");

    private Snippet() {}

    public static void run(String code, Path folder) throws Exception {
        String body = SHOWN.matcher(code.replace("\"examples/", "\"../examples/"))
                .replaceAll("$1 " + Snippet.class.getName() + ".check($2, \"$3\");");
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                IMPORTS + " public class Example { public static void run() throws Exception { " + body + "\n} }");
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        complaints,
                        complaints,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        classPath(),
                        source.toString());
        assertThat(status).as(complaints.toString(StandardCharsets.UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, Snippet.class.getClassLoader())) {
            loader.loadClass("Example").getMethod("run").invoke(null);
        }
    }

    /** The library, and this class for its check. */
    private static String classPath() throws URISyntaxException {
        List<String> entries = new ArrayList<>();
        for (Class<?> member : List.of(Convergence.class, Formula.class, GraphFile.class, Snippet.class))
            entries.add(Path.of(member.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        return String.join(File.pathSeparator, entries);
    }

    public static void check(double value, String shown) {
        BigDecimal number = new BigDecimal(shown);
        assertThat(value)
                .isCloseTo(
                        number.doubleValue(),
                        within(number.scale() > 0 ? number.ulp().doubleValue() : 0));
    }
}
