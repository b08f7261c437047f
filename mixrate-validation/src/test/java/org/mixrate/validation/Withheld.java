package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.mixrate.reason.Reason;
import org.mixrate.result.BurninResult;
import org.mixrate.result.Explained;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLengthResult;

/** Asserts that an answer has no figure, and that its cause has one of the codes. */
final class Withheld {
    private Withheld() {}

    static void assertWithheld(RateResult rate, Reason.Code... codes) {
        assertCause(rate, codes);
        assertThat(rate.rate()).isEmpty();
    }

    static void assertWithheld(BurninResult burnin, Reason.Code... codes) {
        assertCause(burnin, codes);
        assertThat(burnin.steps()).isEmpty();
    }

    static void assertWithheld(RunLengthResult length, Reason.Code... codes) {
        assertCause(length, codes);
        assertThat(length.steps()).isEmpty();
    }

    private static void assertCause(Explained answer, Reason.Code[] codes) {
        assertThat(answer.cause().code()).as(answer.reason()).isIn((Object[]) codes);
    }
}
