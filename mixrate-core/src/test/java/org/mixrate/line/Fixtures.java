package org.mixrate.line;

import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/** Targets and chains whose answers have closed forms. */
final class Fixtures {
    static final Survey NORMAL = new Survey(Target.of(x -> -x * x / 2));

    /** Student's t with three degrees of freedom, whose variance is 3. */
    static final Survey STUDENT = new Survey(Target.of(x -> -4 * Math.log(Math.hypot(Math.sqrt(3), x))));

    private Fixtures() {}

    static LineChain chain(Sampler sampler, Survey survey) {
        return LineChain.of(sampler, survey, Workers.ONE, Progress.NONE);
    }
}
