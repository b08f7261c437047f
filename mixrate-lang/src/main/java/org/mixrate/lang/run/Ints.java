package org.mixrate.lang.run;

import java.util.Arrays;

/** A list of ints that also serves as a stack. */
public final class Ints {
    private int[] values = new int[64];
    private int size;

    public void add(int value) {
        if (size == values.length) values = Arrays.copyOf(values, size + size / 2);
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public void set(int index, int value) {
        values[index] = value;
    }

    public int size() {
        return size;
    }

    public int last() {
        return values[size - 1];
    }

    public int pop() {
        return values[--size];
    }

    /** Empties the list, and gives what it held. */
    public int[] drain() {
        int[] held = toArray();
        size = 0;
        return held;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
