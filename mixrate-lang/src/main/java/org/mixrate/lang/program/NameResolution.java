package org.mixrate.lang.program;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.lang.value.Containers;
import org.mixrate.lang.value.StanError;

/** Checks that a program's functions and distributions exist, and collects those of its own functions that it calls. */
final class NameResolution {
    private static final List<String> SOLVERS =
            List.of("integrate_1d", "algebra_solver", "solve_newton", "solve_powell", "dae", "laplace_");

    /** The program's functions that are called and have not been looked at. */
    final Deque<Function> called = new ArrayDeque<>();

    private final ProgramText text;
    private final Set<String> seen = new HashSet<>();

    NameResolution(ProgramText text) {
        this.text = text;
    }

    void checkFunction(String written) {
        String name = Densities.normalised(written);
        if (isOwn(name) || (isBuiltIn(name) && !name.endsWith(Library.HIDDEN))) return;
        if (DifferentialEquations.NAMES.contains(name)) {
            throw StanError.mistake(
                    name + " needs the name of a function, and then its other arguments", "Check its arguments.");
        }
        for (String solver : SOLVERS) {
            if (name.startsWith(solver)) {
                throw StanError.mistake(
                        name + " is not supported",
                        "Algebraic solvers, integrals and Laplace approximations are outside the subset of Stan.");
            }
        }
        Builtin law = Builtin.lawOf(name);
        String advice = name.equals("target")
                ? "Keep the sum in a variable of your own."
                : Spelling.didYouMean(name, functions());
        if (law != null
                && Densities.DENSITIES.contains(name.substring(law.name().length()))) {
            advice = "Write " + law.name() + (law.isDiscrete() ? "_lpmf" : "_lpdf") + ". ";
        }
        throw StanError.mistake(
                "unknown or unsupported function '" + written + "'",
                (advice + " docs/stan.md lists the functions.").strip().replace("  ", " "));
    }

    void checkLaw(String name) {
        boolean own = isOwn(name + "_lpdf");
        if (isOwn(name + "_lpmf") || own || isBuiltIn(name + "_lpdf") || isBuiltIn(name + "_lpmf")) return;
        List<String> laws = Builtin.lawNames();
        for (String function : functions()) {
            if (function.endsWith("_lpdf") || function.endsWith("_lpmf")) laws.add(Builtin.stem(function));
        }
        throw StanError.mistake(
                "unknown or unsupported distribution '" + name + "'",
                Spelling.didYouMean(name, laws) + "docs/stan.md lists the distributions.");
    }

    private boolean isOwn(String name) {
        boolean first = seen.add(name);
        boolean found = false;
        for (Function function : text.functions()) {
            if (!function.name().equals(name)) continue;
            found = true;
            if (first) called.add(function);
        }
        return found;
    }

    static boolean isBuiltIn(String name) {
        if (Builtin.function(name) != null || Containers.NAMES.contains(name) || Reductions.NAMES.contains(name))
            return true;
        Builtin law = Builtin.lawOf(name);
        if (law == null) return Library.names().contains(name);
        String suffix = name.substring(law.name().length());
        if (suffix.equals(law.isDiscrete() ? "_lpmf" : "_lpdf") || suffix.equals(UpdateTrace.SUFFIX)) return true;
        return Densities.TAILS.contains(suffix)
                ? Densities.hasTails(law.name())
                : Library.names().contains(name);
    }

    private List<String> functions() {
        List<String> names = Builtin.functionNames();
        for (Function function : text.functions()) names.add(function.name());
        names.addAll(new TreeSet<>(Containers.NAMES));
        names.addAll(new TreeSet<>(Reductions.NAMES));
        names.addAll(Library.names());
        names.addAll(new TreeSet<>(DifferentialEquations.NAMES));
        names.removeIf(name -> name.endsWith(Library.HIDDEN));
        return names;
    }
}
