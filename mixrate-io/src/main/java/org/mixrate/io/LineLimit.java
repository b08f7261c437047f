package org.mixrate.io;

import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;

/** Refuses a line that is too long before it fills the memory. A buffer reads from it, in pieces shorter than the limit. */
final class LineLimit extends ProxyReader {
    private final int longest;
    private int length;

    LineLimit(Reader text, int longest) {
        super(text);
        this.longest = longest;
    }

    @Override
    public int read(char[] letters, int start, int most) throws IOException {
        int count = super.read(letters, start, most);
        int first = 0;
        while (first < count && !endsLine(letters[start + first])) first++;
        length += first;
        if (length > longest) {
            throw new InputException("a line is too long; the limit is " + Names.count(longest, "character"));
        }
        if (first < count) {
            length = 0;
            while (!endsLine(letters[start + count - 1 - length])) length++;
        }
        return count;
    }

    private static boolean endsLine(char letter) {
        return letter == '\n' || letter == '\r';
    }
}
