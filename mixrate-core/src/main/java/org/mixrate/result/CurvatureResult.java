package org.mixrate.result;

import java.util.List;

/** Coarse Ricci curvature, by any method: κ(x, y) = 1 − W1(m_x, m_y) / d(x, y), where m_x is the law of a step from x. */
public interface CurvatureResult extends Result {
    /** For each pair in turn, the bounds on κ that its error allows. An end that is not known is infinite. */
    List<Interval> brackets();
}
