package org.mixrate.lang.lower;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;

/** Finds the elements of a model's container, or of a part of it, in a scope that holds them by names such as m[1,2]. */
final class ContainerElements {
    private ContainerElements() {}

    /** None if the expression is no container. {@code number} gives the value of an index. */
    static List<Node> of(Expr expr, Map<String, Node> scope, ToDoubleFunction<Expr> number, Source source) {
        Expr whole = expr instanceof Expr.Indexed indexed ? indexed.container() : expr;
        if (!(whole instanceof Expr.Name name)) return List.of();
        String prefix = name.name() + "[";
        List<String> chosen = scope.keySet().stream()
                .filter(known -> known.startsWith(prefix))
                .toList();
        List<Expr> indices = expr instanceof Expr.Indexed indexed ? indexed.indices() : List.of();
        for (int d = 0; d < indices.size() && !chosen.isEmpty(); d++) {
            int position = d;
            ToIntFunction<String> place = element -> index(element.substring(prefix.length()), position);
            int size = chosen.stream().mapToInt(place).max().orElseThrow();
            Expr index = indices.get(d);
            if (size == 0) throw source.error(index.at(), name.name() + " has too many indices", "Leave this one out.");
            Expr first = index instanceof Expr.Range range ? range.from() : index;
            Expr last = index instanceof Expr.Range range ? range.to() : index;
            double from = first == null ? 1 : number.applyAsDouble(first);
            double to = last == null ? size : number.applyAsDouble(last);
            if (from < 1 || from > to || to > size || from != Math.rint(from) || to != Math.rint(to))
                throw source.error(
                        index.at(), "this index is out of range for " + name.name(), "It runs from 1 to " + size + ".");
            chosen = chosen.stream()
                    .filter(element -> place.applyAsInt(element) >= from && place.applyAsInt(element) <= to)
                    .toList();
        }
        return chosen.stream().map(scope::get).toList();
    }

    /** One of the indices in a text such as "1,2]"; 0 if it has too few. */
    private static int index(String indices, int position) {
        String[] parts = indices.split("\\D+", -1);
        return position < parts.length - 1 ? Integer.parseInt(parts[position]) : 0;
    }
}
