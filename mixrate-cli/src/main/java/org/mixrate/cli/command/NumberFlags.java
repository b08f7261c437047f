package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.lang.Formula;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;

/** Reads numbers, lists and ranges from flags. Every number may be a constant expression, such as 1/3. */
public final class NumberFlags {

    private NumberFlags() {}

    /** The points of every use of a flag, in the order given. */
    public static double[] points(Arguments arguments, Flag flag) {
        List<Double> all = new ArrayList<>();
        for (List<Double> list : arguments.all(flag, NumberFlags::list)) all.addAll(list);
        flag.blaming(() -> Limit.POINTS.require(all.size()));
        return DoubleList.unboxed(all);
    }

    /** a,b,… */
    public static List<Double> list(String text) {
        List<Double> numbers = new ArrayList<>();
        for (String part : split(text, ',')) {
            if (part.isBlank()) {
                throw new InputException(
                        "number " + (numbers.size() + 1) + " of the list is missing; write it as in 0,1.5");
            }
            numbers.add(finite(part));
        }
        return numbers;
    }

    /** lo:hi:n, as n evenly spaced points with both ends among them. */
    public static double[] range(String text) {
        List<String> parts = split(text, ':');
        if (parts.size() != 3) throw new InputException("write it as lo:hi:n, as in -3:3:61; got '" + text + "'");
        double lo = finite(parts.get(0));
        double hi = finite(parts.get(1));
        int last = (int) Limit.wholeNumber(Formula.number(parts.get(2)), "n in lo:hi:n", 2, Limit.POINTS.most()) - 1;
        if (lo >= hi) throw new InputException("lo must be below hi in lo:hi:n, as in -3:3:61; got '" + text + "'");
        double[] points = new double[last + 1];
        for (int i = 1; i < last; i++) {
            // Dividing last gives 0.3, not 0.30000000000000004, but the products can overflow.
            double x = (lo * (last - i) + hi * i) / last;
            points[i] = Double.isFinite(x) ? x : lo / last * (last - i) + hi / last * i;
        }
        points[0] = lo;
        points[last] = hi;
        return points;
    }

    /** A flag's value, if it was given, within one of the library's limits. */
    public static OptionalLong within(Limit limit, Arguments arguments, Flag flag) {
        if (!arguments.has(flag)) return OptionalLong.empty();
        return OptionalLong.of(arguments.required(flag, text -> limit.require(Formula.number(text))));
    }

    private static double finite(String text) {
        double value = Formula.number(text);
        if (!Double.isFinite(value)) throw new InputException("a point must be finite; got " + Numbers.text(value));
        return value;
    }

    /** Splits outside brackets only, so that {@code pow(2, 3)} stays whole. */
    public static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '(') depth++;
            if (c == ')') depth--;
            if (c == separator && depth == 0) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
