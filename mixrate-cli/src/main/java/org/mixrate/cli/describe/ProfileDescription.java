package org.mixrate.cli.describe;

import org.mixrate.cli.view.Fields;
import org.mixrate.result.ProfileResult;

/** Describes W(x) at some points. */
public abstract class ProfileDescription<R extends ProfileResult> extends ContractionDescription<R> {
    protected ProfileDescription(Subject subject, R profile) {
        super("Where does one step bring nearby states closer?", subject, profile);
    }

    @Override
    protected Fields fields() {
        return new Fields().add("points", table());
    }

    /** At how many points W(x) is known to be below 1. */
    protected long contracting() {
        return count(result.brackets(), w -> w.upper() < 1);
    }

    /** The sentence with that number. {@code manner} is a phrase after a space, such as " in every direction", or empty. */
    protected String verdict(String noun, String manner) {
        String what = "two nearby copies of the chain closer" + manner;
        return closer(what, contracting(), "at", result.brackets().size(), noun);
    }

    protected String ifNoneContracts() {
        return contracting() == 0 ? MAY_CONVERGE : "";
    }
}
