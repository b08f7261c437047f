package org.mixrate.cli.server;

import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Moves;
import org.mixrate.chain.finite.Names;
import org.mixrate.numerics.Lanes;

/**
 * A client's function from rows of numbers to rows of numbers, asked for a batch of points at a time. On this side a
 * batch is {@code [row][lane]}, with the rows of all its arrays one after another.
 */
final class ClientFunction {
    /** A round trip takes some 100 µs, which is as long as so many operations for each of 64 lanes. */
    private static final long COST_OF_A_TRIP = 20_000;

    /**
     * A client such as JAX compiles its function anew for each width, so a batch is padded to one of a few. A width is
     * sent as it is once its padding has wasted so many points, which is chosen by judgement.
     */
    private static final int MOST_WASTED = 2048;

    private static final int MOST_DIMENSIONS = 1_000_000;

    final String name;

    private final Connection connection;
    private final Json id;
    private final List<Integer> inputs;
    private final List<Output> outputs;
    private final AtomicIntegerArray wasted = new AtomicIntegerArray(Moves.LANES + 1);
    private final Map<Integer, String> requests = new ConcurrentHashMap<>();
    private final Set<Form> sound = ConcurrentHashMap.newKeySet();

    private record Form(Json array, Output output, int points) {}

    /** An array that it must give, with so many numbers for each point; 0 stands for one number and no second axis. */
    record Output(String meaning, int columns) {
        int rows() {
            return Math.max(1, columns);
        }

        List<String> shape(int points) {
            return columns == 0 ? List.of("" + points) : List.of("" + points, "" + columns);
        }
    }

    /** {@code inputs} holds the number of columns of each argument. */
    ClientFunction(Connection connection, Json id, String name, List<Integer> inputs, List<Output> outputs) {
        this.connection = connection;
        this.id = id;
        this.name = name;
        this.inputs = inputs;
        this.outputs = outputs;
    }

    /** The names that a description gives its coordinates, or x[0], x[1] and so on. */
    static List<String> coordinates(Json description) {
        int dimension = description.get("dimension").whole(1, MOST_DIMENSIONS);
        List<String> plain =
                IntStream.range(0, dimension).mapToObj(k -> "x[" + k + "]").toList();
        return names(description.get("names"), dimension == 1 ? List.of("x") : plain);
    }

    /** As many different names as the usual ones. */
    static List<String> names(Json given, List<String> usual) {
        List<String> names = given.isAbsent() ? usual : given.words();
        if (names.size() != usual.size() || Set.copyOf(names).size() != names.size())
            throw new InputException(given.name() + " must be " + Names.count(usual.size(), "different name") + "; got "
                    + Names.list(names));
        return names;
    }

    /** The operations for each point, by the description's own estimate if it has one. */
    static long cost(Json description, long usual) {
        double own = description.get("cost").number((double) usual);
        return COST_OF_A_TRIP + Limit.wholeNumber(Math.rint(own), "cost", 0, 1_000_000_000_000L);
    }

    double[][] at(double[][] x) {
        double[][] values = new double[outputs.stream().mapToInt(Output::rows).sum()][x[0].length];
        apply(x[0].length, x, values);
        return values;
    }

    /** Fills the rows of {@code values}, which may be only the first. A point that is not finite is not sent, and gives NaN. */
    void apply(int lanes, double[][] x, double[][] values) {
        double[] zeros = new double[lanes];
        for (double[] row : x) Lanes.plusScaled(lanes, zeros, 0, row, zeros);
        int[] finite = new int[lanes];
        int count = 0;
        for (int lane = 0; lane < lanes; lane++) {
            if (zeros[lane] == 0) finite[count++] = lane;
        }
        if (count < lanes) {
            for (double[] row : values) Arrays.fill(row, 0, lanes, Double.NaN);
        }
        for (int first = 0; first < count; first += Moves.LANES)
            send(padded(Arrays.copyOfRange(finite, first, Math.min(count, first + Moves.LANES))), x, values);
    }

    /** Repeats the first lane, up to a width of 1, 4, 8, 16, 24, 32, 48, 64, 96 and so on. */
    private int[] padded(int[] lanes) {
        int count = lanes.length;
        if (count == 1 || wasted.get(count) >= MOST_WASTED) return lanes;
        int power = Math.max(4, Integer.highestOneBit(count - 1) * 2);
        int width = power >= 32 && count <= power * 3 / 4 ? power * 3 / 4 : power;
        wasted.addAndGet(count, width - count);
        int[] padded = Arrays.copyOf(lanes, width);
        Arrays.fill(padded, count, width, lanes[0]);
        return padded;
    }

    private void send(int[] lanes, double[][] x, double[][] values) {
        double[] points = new double[lanes.length * x.length];
        int row = 0;
        for (int columns : inputs) {
            int start = row * lanes.length;
            for (int k = 0; k < columns; k++, row++) {
                scatter(x[row], lanes, points, start + k, columns);
            }
        }
        Message reply =
                connection.evaluate(requests.computeIfAbsent(lanes.length, this::request), Packed.bytes(points));
        List<Json> arrays = reply.json().get("result").items();
        if (arrays.size() != outputs.size()) {
            throw refusal("gave " + Names.count(arrays.size(), "array") + ", and must give "
                    + outputs.stream()
                            .map(output -> output.meaning() + " of the shape " + text(output.shape(lanes.length)))
                            .collect(Collectors.joining(" and ")));
        }
        row = 0;
        for (int j = 0; j < arrays.size(); j++) {
            double[] flat = checked(arrays.get(j), reply.attached(), outputs.get(j), lanes.length);
            int columns = outputs.get(j).rows();
            for (int k = 0; k < columns && row < values.length; k++, row++) {
                gather(flat, k, columns, values[row], lanes);
            }
        }
    }

    /** These two loops stand apart so that they are compiled early, though few batches have been sent. */
    private static void scatter(double[] row, int[] lanes, double[] flat, int first, int stride) {
        for (int i = 0; i < lanes.length; i++) flat[first + i * stride] = row[lanes[i]];
    }

    private static void gather(double[] flat, int first, int stride, double[] row, int[] lanes) {
        for (int i = 0; i < lanes.length; i++) row[lanes[i]] = flat[first + i * stride];
    }

    private String request(int points) {
        List<?> arguments = inputs.stream()
                .map(columns -> Map.of("shape", List.of(points, columns)))
                .toList();
        return new String(Json.bytes(Map.of("function", id, "arguments", arguments)), StandardCharsets.UTF_8);
    }

    private double[] checked(Json array, DoubleBuffer attached, Output output, int points) {
        // A client describes its arrays in few ways, and each needs checking once.
        if (!sound.contains(new Form(array, output, points))) {
            requireForm(array, output, points);
            sound.add(new Form(array, output, points));
        }
        double[] flat = new double[points * output.rows()];
        if (attached.remaining() < flat.length) throw array.malformed("followed by the numbers of its arrays");
        attached.get(flat);
        return flat;
    }

    private void requireForm(Json array, Output output, int points) {
        List<String> shape = array.get("shape").words();
        boolean oneColumn =
                output.rows() == 1 && (shape.equals(List.of("" + points)) || shape.equals(List.of("" + points, "1")));
        if (!oneColumn && !shape.equals(output.shape(points))) {
            throw refusal("gave " + output.meaning() + " of the shape " + text(shape) + " for "
                    + Names.count(points, "point") + ", and the shape must be " + text(output.shape(points)));
        }
        String type =
                array.get("type").isAbsent() ? "float64" : array.get("type").word();
        if (!type.matches("float(64|96|128)|u?int\\d+"))
            throw refusal(
                    "gave " + output.meaning() + " as " + type + ", and must give real numbers in double precision");
    }

    private static String text(List<String> shape) {
        return "(" + String.join(", ", shape) + (shape.size() == 1 ? ",)" : ")");
    }

    /** The words follow the function's name. */
    Fault refusal(String words) {
        return new Fault(Fault.BAD_INPUT, "model: " + name + " " + words);
    }
}
