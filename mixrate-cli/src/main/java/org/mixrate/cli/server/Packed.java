package org.mixrate.cli.server;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Base64;

/** An array as one string: the Base64 of its doubles, or of its places as 32-bit integers, each with its least byte first. */
final class Packed {
    private Packed() {}

    static Json.Streamed of(double[] values) {
        return text(bytes(values));
    }

    static Json.Streamed of(int[] places) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(Integer.BYTES, places.length));
        bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(places);
        return text(bytes.array());
    }

    private static Json.Streamed text(byte[] bytes) {
        byte[] text = Base64.getEncoder().encode(bytes);
        return json -> json.writeRawUTF8String(text, 0, text.length);
    }

    static byte[] bytes(double[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(Double.BYTES, values.length));
        bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
        return bytes.array();
    }

    static double[] read(Json packed, int count) {
        double[] values = new double[count];
        DoubleBuffer given = decoded(packed, Double.BYTES).asDoubleBuffer();
        if (given.remaining() != count) throw packed.malformed(count + " numbers");
        given.get(values);
        return values;
    }

    /** Places in a list of this size. */
    static int[] places(Json packed, int size) {
        IntBuffer given = decoded(packed, Integer.BYTES).asIntBuffer();
        int[] places = new int[given.remaining()];
        given.get(places);
        for (int place : places) {
            if (place < 0 || place >= size) throw packed.malformed("whole numbers from 0 to " + (size - 1));
        }
        return places;
    }

    private static ByteBuffer decoded(Json packed, int each) {
        try {
            byte[] bytes = Base64.getDecoder().decode(packed.word());
            if (bytes.length % each != 0) throw packed.malformed("numbers of " + each + " bytes each");
            return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IllegalArgumentException broken) {
            throw packed.malformed("in Base64");
        }
    }
}
