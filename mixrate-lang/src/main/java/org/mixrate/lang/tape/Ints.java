package org.mixrate.lang.tape;

import java.util.Arrays;

/** A list of ints that also serves as a stack. */
final class Ints {
    private int[] values = new int[64];
    private int size;

    void add(int value) {
        if (size == values.length) values = Arrays.copyOf(values, size + size / 2);
        values[size++] = value;
    }

    int get(int index) {
        return values[index];
    }

    void set(int index, int value) {
        values[index] = value;
    }

    int size() {
        return size;
    }

    int last() {
        return values[size - 1];
    }

    int pop() {
        return values[--size];
    }

    /** Empties the list, and gives what it held. */
    int[] drain() {
        int[] held = toArray();
        size = 0;
        return held;
    }

    int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
