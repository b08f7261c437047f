package org.mixrate.reason;

/** The reasons and notes of {@code tune} and {@code compare}. */
public enum TuningReason implements Reason.Code {
    LEAST_WORK("it needs the least work of the {settings} settings tried"),
    NO_SETTING_BETTER("no other was found to need less work, of the {settings} settings tried"),
    NO_SETTING_JUDGED("no setting could be judged: at {sampler}, {cause}"),
    NO_SETTING_HAS_RATE("no setting could be judged: at {sampler}, {cause}; the objective burnin needs no rate"),
    EVERY_SETTING_RESONATES("every setting that was tried resonates"),
    SETTING_RATE_NEAR_ONE("its rate cannot be told from 1"),
    SETTING_HARDLY_ACCEPTS("hardly any move is accepted"),
    BEST_HAS_NO_RATE("The best setting has no geometric rate, because {cause}."),
    OBJECTIVE_IGNORES_BIAS(
            "This objective ignores ULA's bias, which grows with the step; the objective burnin counts it."),
    OBJECTIVE_IGNORES_START(
            "This objective judges chains that have reached the target. From a far start the setting may stick; "
                    + "the objective burnin counts that."),
    RESONANT_SETTINGS_SKIPPED(
            "Resonance: {sampler} accepts {percent}% of its moves, yet in some direction lands near where it "
                    + "began or near the mirror image, which no acceptance rule sees. Such settings were passed over."),
    BEST_AT_END_OF_RANGE(
            "The best step is at the end of the range that was tried, so one beyond it may do as well or better."),
    NEXT_STEP_RESONATES("A step just above the best, {sampler}, resonates; leave a margin."),
    NEXT_STEP_DIVERGES(
            "A step just above the best, {sampler}, has no figure for this objective, as when the chain diverges;"
                    + " leave a margin."),
    NEXT_STEP_STICKS(
            "A step just above the best, {sampler}, has no figure for this objective, as when the chain can stick"
                    + " in a tail. Longer steps may still do far better in the bulk, and barker sticks less than mala or "
                    + "hmc."),
    JUDGED_WITHOUT_PARAMETER("The settings are judged without {parameter}, because {cause}."),
    SEARCH_ENDED_AT_BUDGET("The search ended at its budget, so a setting that was not tried may do better."),
    SETTING_TIED("Within the simulation's error, {sampler} may do as well."),
    SETTINGS_TIED("Within the simulation's error, {sampler} and {others} more may do as well."),
    COMPARED_SAMPLER_BIASED(
            "{sampler} converges to a law that is not the target; of its figures only the burn-in counts that "
                    + "bias."),
    COMPARED_SAMPLER_RESONATES(
            "{sampler} resonates: it lands near where it began or near the mirror image, however well the mean of"
                    + " {parameter} does.");

    private final String wording;

    TuningReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
