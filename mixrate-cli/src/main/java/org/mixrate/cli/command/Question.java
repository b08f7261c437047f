package org.mixrate.cli.command;

import java.util.List;
import java.util.Locale;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.output.OutputFlags;

/** What can be asked of a chain. Each is a command, and each {@link ChainKind} answers it in its own way. */
public enum Question {
    RATE("How fast does the chain converge?"),
    PROFILE("Where does one step bring nearby states closer?"),
    CURVATURE("What is the coarse Ricci curvature between two states, and over all pairs?"),
    BURNIN("How many steps should be discarded?"),
    RUNLENGTH("How many more steps give a mean or a quantile the precision that I want?"),
    TUNE("Which settings are best for the work they take?"),
    COMPARE("Which sampler is faster, per step and per gradient?"),
    INSPECT("Was my input read as I meant it? (--sampler is optional.)"),
    SAMPLE("What does the target look like? (--sampler is optional.)");

    private final String summary;

    Question(String summary) {
        this.summary = summary;
    }

    public String summary() {
        return summary;
    }

    /** Its flags for any kind of chain. */
    public List<Flag> flags() {
        Flag sampler = SamplerFlags.SAMPLER;
        return switch (this) {
            case RATE -> List.of(sampler, GoalFlags.ABOUT, OutputFlags.PROVE);
            case PROFILE -> List.of(sampler, PlaceFlags.AT, PlaceFlags.RANGE);
            case CURVATURE -> List.of(sampler, PlaceFlags.PAIR);
            case BURNIN -> List.of(sampler, GoalFlags.START, GoalFlags.TOLERANCE, GoalFlags.ABOUT);
            case RUNLENGTH -> List.of(sampler, GoalFlags.OF, GoalFlags.ERROR, GoalFlags.ESS, GoalFlags.QUANTILE);
            case TUNE ->
                List.of(
                        SamplerFlags.FAMILY,
                        SamplerFlags.OBJECTIVE,
                        GoalFlags.START,
                        GoalFlags.TOLERANCE,
                        GoalFlags.OF);
            case COMPARE -> List.of(SamplerFlags.SAMPLERS);
            case INSPECT -> List.of(sampler, PlaceFlags.READ_AT);
            case SAMPLE -> List.of(sampler, SampleFlags.DRAWS, SampleFlags.SHOW, OutputFlags.DRAWS);
        };
    }

    /** Whether it is asked of a target, and so not of what is a whole chain by itself. */
    public boolean choosesSampler() {
        return this == TUNE || this == COMPARE;
    }

    /** Whether it is asked of one sampler, which for a Stan program is by default NUTS. */
    public boolean needsSampler() {
        return !choosesSampler() && this != INSPECT && this != SAMPLE;
    }

    /** Why such a question has no meaning for a whole chain, such as "a written update". */
    public String noSamplerIn(String chain) {
        return this + " chooses among the samplers of a target, and " + chain + " is the whole chain, with no sampler;"
                + " run mixrate rate on each version of it";
    }

    /** The command's name. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
