package org.mixrate.cli.server;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/** An array of numbers as one string: the Base64 of its doubles, each with its least byte first. */
final class Packed {
    private Packed() {}

    static Json.Streamed of(double[] values) {
        byte[] text = Base64.getEncoder().encode(bytes(values));
        return json -> json.writeRawUTF8String(text, 0, text.length);
    }

    static byte[] bytes(double[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(Double.BYTES, values.length));
        bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
        return bytes.array();
    }

    static double[] read(Json packed) {
        try {
            byte[] bytes = Base64.getDecoder().decode(packed.word());
            double[] values = new double[bytes.length / Double.BYTES];
            if (bytes.length % Double.BYTES != 0) throw packed.malformed("a whole number of doubles");
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .get(values);
            return values;
        } catch (IllegalArgumentException broken) {
            throw packed.malformed("in Base64");
        }
    }

    /** So many places in a list of this size. */
    static int[] places(Json packed, int count, int size) {
        double[] values = read(packed);
        int[] places = new int[values.length];
        for (int k = 0; k < places.length; k++) {
            places[k] = (int) values[k];
            if (places[k] != values[k] || places[k] < 0 || places[k] >= size)
                throw packed.malformed("whole numbers from 0 to " + (size - 1));
        }
        if (places.length != count) throw packed.malformed(count + " numbers");
        return places;
    }
}
