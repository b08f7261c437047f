package org.mixrate.io;

import java.text.Normalizer;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;

/** A line of a file that is neither blank nor a comment, with its number from 1. */
record Line(long number, String text) {
    private static final int LONGEST_NAME = 10_000;

    InputException refusal(String cause) {
        return refusal(number, cause);
    }

    static InputException refusal(long number, String cause) {
        return new InputException("line " + number + ": " + cause);
    }

    /** Its fields. Refuses a quote that runs on to the next line. */
    List<String> fields(Separator separator) {
        List<String> fields = separator.split(text);
        for (String field : fields) {
            if (Separator.isUnclosed(field))
                throw refusal("a quote is not closed in " + quoted() + "; a name must stay on one line");
        }
        return fields;
    }

    /** A name in one spelling for all that look the same: with plain spaces, and its accents composed. */
    String name(String field) {
        if (field.length() > LONGEST_NAME)
            throw refusal("a name is too long; the limit is " + Names.count(LONGEST_NAME, "character"));
        for (int i = 0; i < field.length(); i++) {
            if (field.charAt(i) > '~') return Normalizer.normalize(field.replace('\u00a0', ' '), Normalizer.Form.NFC);
        }
        return field;
    }

    Reason skippedAsTitle() {
        return FileReason.TITLE_SKIPPED.of(number, quoted());
    }

    String quoted() {
        return Names.quote(text.strip().replace('\t', ' '));
    }
}
