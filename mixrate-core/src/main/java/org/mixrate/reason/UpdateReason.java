package org.mixrate.reason;

/** Why the draws of a written update on the line cannot be integrated out. */
public enum UpdateReason implements Reason.Code {
    MOVING_NARROW_WINDOW("the step changes within a narrow range of one draw, which moves with the state or with"
            + " another draw and cannot be integrated"),
    JOINT_NARROW_WINDOW(
            "the step changes only where several draws lie in narrow ranges together, which cannot be integrated");

    private final String wording;

    UpdateReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
