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
    CHOSEN_FOR_QUESTION("The setting {sampler} was tuned first, for its {purpose}."),
    CHOSEN_FOR_BURNIN(
            "The setting {sampler} was tuned first, for its default {purpose}, since no setting could be judged"
                    + " by what was asked."),
    CHOSEN_FOR_BIAS("The setting {sampler} was tuned first, for its {purpose}, the one figure that counts its bias."),
    CHOSEN_BY_ACCEPTANCE(
            "The setting {sampler} follows the usual rule on acceptance. It could not be tuned, because {cause}."),
    CHOICE_INTERRUPTED("The tuning was interrupted at the setting {sampler}."),
    VALUE_AT_END_OF_RANGE(
            "The best value is at the end of the range that was tried, so one beyond it may do as well or better."),
    MARGINS_DIFFER("the 5%, 50% and 95% quantiles of {coordinate} are {first} under one and {second} under the other"),
    DEPENDENCE_DIFFERS("{first} and {second} depend on each other differently"),
    CONSTANT_CHANGES_LAW(
            "{constant} changes the stationary law, so a faster value samples something else: of the values {best} and"
                    + " {other}, {difference}"),
    CONSTANT_LAW_SEEMS_KEPT(
            "The draws showed no change of the stationary law with {constant}. That test can miss a change of "
                    + "a tenth of a standard deviation, such as the bias of a step without a Metropolis test."),
    CONSTANT_LAW_UNCHECKED(
            "Too few values reached their stationary laws to check whether {constant} changes that law."),
    SWEEP_LAWS_DIFFER("The stationary laws of {first} and {second} differ: {difference}."),
    SWEEP_LAW_UNCHECKED(
            "{update} was not seen to reach its stationary law, so that law was not checked against the others."),
    SWEEPS_SHARE_NOTHING(
            "The updates have no coordinate of the same name, so their stationary laws were not compared."),
    SWEEPS_SHARE_SOME(
            "The laws and the autocorrelation times are compared on the coordinates that all the updates have, {count} in"
                    + " all. A rate and a burn-in are of an update's whole state."),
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
