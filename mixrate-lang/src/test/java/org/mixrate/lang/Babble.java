package org.mixrate.lang;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.mixrate.lang.lower.Builtin;

/** Random text: by the grammar, with little regard for types, or by mutation. */
final class Babble {
    static final String DATA = """
            transformed data { int n = 2; array[3] int k = {2, 1, 2}; array[0] int none; vector[0] empty;
              matrix[2, 2] S = [[2, 0.5], [0.5, 1]]; vector[2] p = [0.3, 0.7]'; matrix[2, 0] flat; }
            """;
    static final String LOCALS = """
            real s = a; int j = a > 0.5; vector[2] w = v; row_vector[2] r = v'; matrix[2, 2] M = add_diag(v * r, 1);
            array[2] real y = {a, 0.4}; array[2] vector[2] A = {v, p};
            """;
    private static final List<String> VALUES =
            words("a a a s s v v w r M M S p y A n j k none empty flat 0 1 2 3 -1 0.5 2.5");
    private static final List<String> FORMS =
            words("#+# #-# #*# #*# #/# #.*# #./# #^# #.^# #%# #%/%# #\\# #<# #==# #&&# #||# -# !# #' #?#:#"
                    + " #[#] #[#,#] #[#:#] #[:,#] [#,#] {#,#} f(#) sum(#)");
    private static final List<String> ODDITIES = words(
            "( ) [ ] { } , ; | : = ' \" /* // - ~ < > 0 -1 1e308 2147483647 99999999999 1e-320 NaN null"
                    + " T if else for while in return break real int vector matrix array simplex target x é \uD83D\uDE00 \n");
    private static final Pattern TOKEN = Pattern.compile("[\\w.]+|\\S");
    private static final List<String> FUNCTIONS = functions();

    private final SplittableRandom random;

    Babble(SplittableRandom random) {
        this.random = random;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** With a few tokens dropped, repeated, or replaced by others of the text or by odd ones. */
    String mutated(String text) {
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
            if (tokens.isEmpty()) break;
            MatchResult token = oneOf(tokens);
            boolean word = Character.isLetterOrDigit(token.group().charAt(0));
            String other = switch (random.nextInt(6)) {
                case 0 -> "";
                case 1 -> token.group() + " " + oneOf(tokens).group();
                case 2 -> oneOf(ODDITIES);
                default ->
                    oneOf(tokens.stream()
                            .map(MatchResult::group)
                            .filter(like -> Character.isLetterOrDigit(like.charAt(0)) == word)
                            .toList());
            };
            text = text.substring(0, token.start()) + other + text.substring(token.end());
        }
        return text;
    }

    /** A statement on the variables of {@link #DATA} and {@link #LOCALS}. */
    String statement(int depth, boolean draws) {
        return switch (random.nextInt(depth == 0 ? 4 : 9)) {
            case 0 -> (draws ? "s += sum(" + law("_rng", "") : "target += (" + call(1)) + ");";
            case 1 -> (draws ? "s += sum(" : "target += (") + expression(2) + ");";
            case 2 ->
                oneOf(words("s s j w[#] w M[#] M[#,#] A[#] y")).replace("#", expression(0))
                        + oneOf(words("= += *= .*= /=")) + expression(1) + ";";
            case 3 ->
                draws
                        ? "s = " + law("_rng", "") + ";"
                        : expression(0) + " ~ " + law("", "") + oneOf(List.of("", "", "T[0,]", "T[a,4]", "T[,n]"))
                                + ";";
            case 4, 5 ->
                "if (" + oneOf(words("a>0.5 s<v[2] j n>1")) + ") " + statement(depth - 1, draws) + " else "
                        + statement(depth - 1, draws);
            case 6 ->
                "for (i" + depth + " in " + oneOf(words("1:n 1:j v M A k empty")) + ") { " + statement(depth - 1, draws)
                        + " if (s > 1) " + oneOf(words("break; continue; reject(s); fatal_error(w);")) + " }";
            case 7 ->
                "{ real t" + depth + " = a; while (t" + depth + " < 3) { t" + depth + " += 1; "
                        + statement(depth - 1, draws) + " } }";
            default -> statement(depth - 1, draws) + statement(depth - 1, draws);
        };
    }

    private String expression(int depth) {
        if (depth == 0) return oneOf(VALUES);
        if (random.nextInt(3) == 0) return call(depth);
        StringBuilder text = new StringBuilder("(");
        for (char c : oneOf(FORMS).toCharArray())
            text.append(c == '#' ? " " + expression(random.nextInt(depth)) + " " : c);
        return text + ")";
    }

    private String call(int depth) {
        if (random.nextInt(5) == 0) return law(oneOf(words("_lpdf _lpmf _lcdf _lccdf _cdf")), expression(0) + " | ");
        return oneOf(FUNCTIONS) + "(" + arguments(1 + random.nextInt(random.nextBoolean() ? 2 : 5), depth) + ")";
    }

    private String law(String suffix, String variate) {
        String name = oneOf(Builtin.lawNames());
        return name + suffix + "(" + variate + arguments(Builtin.law(name).arity() - 1, 1) + ")";
    }

    private String arguments(int count, int depth) {
        List<String> arguments = new ArrayList<>();
        while (arguments.size() < count) arguments.add(expression(random.nextInt(depth)));
        return String.join(", ", arguments);
    }

    /** The prelude's, and all that the manual names. */
    private static List<String> functions() {
        try {
            String manual = Files.readString(Path.of("../docs/stan.md"));
            String tables = manual.substring(manual.indexOf("| Numbers |"), manual.indexOf("The first two kinds"));
            List<String> names = Builtin.functionNames();
            Pattern.compile("`(\\w+)`").matcher(tables).results().forEach(name -> {
                boolean law = name.start() > tables.indexOf("### Distributions");
                names.addAll(law ? List.of(name.group(1) + "_lpdf", name.group(1) + "_lpmf") : List.of(name.group(1)));
            });
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
