package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;

/** Many reasons arise too rarely for a test to reach, so their uses are checked in the source. */
class ReasonCodesTest {
    private static final Path ENUMS = Path.of("../mixrate-core/src/main/java/org/mixrate/reason");

    private static List<Reason.Code> codes() throws Exception {
        List<Reason.Code> codes = new ArrayList<>();
        try (Stream<Path> files = Files.list(ENUMS)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\wReason.java"))
                    .toList()) {
                Class<?> type = Class.forName(
                        "org.mixrate.reason." + file.getFileName().toString().replace(".java", ""));
                for (Object constant : type.getEnumConstants()) codes.add((Reason.Code) constant);
            }
        }
        return codes;
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("core", "lang", "io", "cli")) {
            try (Stream<Path> files = Files.walk(Path.of("../mixrate-" + module + "/src/main/java"))) {
                files.filter(path -> path.toString().endsWith(".java") && !path.startsWith(ENUMS))
                        .forEach(sources::add);
            }
        }
        return sources;
    }

    private static int figures(Reason.Code code) {
        return (int) Pattern.compile("\\{(\\w+)[:|}]")
                .matcher(code.wording())
                .results()
                .map(place -> place.group(1))
                .distinct()
                .count();
    }

    @Test
    void noTwoReasonsShareACodeAndEachCanBeWorded() throws Exception {
        assertThat(codes().stream().map(Reason.Code::key))
                .hasSizeGreaterThan(200)
                .doesNotHaveDuplicates();
        for (Reason.Code code : codes())
            assertThat(code.of(Collections.nCopies(figures(code), 2).toArray()).toString())
                    .doesNotContainPattern("\\{[a-z]\\w*[:|}]");
    }

    @Test
    void eachUseGivesAsManyFiguresAsTheWordingNames() throws Exception {
        Map<String, Integer> expected = new HashMap<>();
        for (Reason.Code code : codes())
            expected.put(code.getClass().getSimpleName() + "." + code.name(), figures(code));
        List<String> checked = new ArrayList<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources()));
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
                    if (call.getMethodSelect() instanceof MemberSelectTree method
                            && method.getIdentifier().contentEquals("of")) {
                        // The receiver may choose among several codes.
                        Pattern.compile("\\w+Reason\\.[A-Z_]+")
                                .matcher(method.getExpression().toString())
                                .results()
                                .forEach(code -> {
                                    assertThat(call.getArguments())
                                            .as(code.group())
                                            .hasSize(expected.get(code.group()));
                                    checked.add(code.group());
                                });
                    }
                    return super.visitMethodInvocation(call, null);
                }
            }.scan(task.parse(), null);
        }
        assertThat(checked).hasSizeGreaterThan(200);
    }

    @Test
    void figuresTakeTheirFormatsAndUsersTextStaysAsItIs() {
        assertThat(FileReason.FILE_FEWER_EDGES.of(1200L, 1L))
                .hasToString("The file announces 1,200 edges but has 1 row, so it may be cut short.");
        Reason inner = FileReason.NAME_LIKE_MISSING_VALUE.of("$1 {name}");
        assertThat(inner.toString()).startsWith("$1 {name} was read");
        assertThat(TuningReason.BEST_HAS_NO_RATE.of(inner).is(FileReason.NAME_LIKE_MISSING_VALUE))
                .isTrue();
    }
}
