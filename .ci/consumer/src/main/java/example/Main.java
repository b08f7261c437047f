package example;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.mixrate.Convergence;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Model;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.finite.Graph;
import org.mixrate.io.GraphFile;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;

/** Reaches each library that the three modules need, and the resources in their jars. */
public final class Main {
    public static void main(String[] args) {
        Chain chain = Samplers.randomWalk(0.5).on(Formula.logDensity("-x^2/2"));
        Graph graph = GraphFile.at(Path.of("karate.txt")).read();
        Model model = Stan.model(Path.of("schools.stan"), Path.of("schools.json"));
        System.out.printf(
                Locale.ROOT,
                "%s: rate %.4f, %d edges, %d parameters%n",
                Objects.requireNonNullElse(Convergence.class.getModule().getName(), "no module"),
                Convergence.of(chain).rate().rate().orElseThrow(),
                FiniteConvergence.of(graph.lazyWalk(0.5)).curvature().pairs().size(),
                model.coordinates().size());
    }
}
