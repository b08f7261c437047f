package org.mixrate.line;

import org.mixrate.chain.Chain;
import org.mixrate.line.kernel.BridgedKernel;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.scan.Walls;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Workers;

/** A chain on the line, surveyed and ready for any analysis. */
public record LineChain(Chain.Sampled chain, Survey survey, LineKernel kernel, Workers workers) {
    public static LineChain of(Chain.Sampled chain, Workers workers) {
        Survey survey = new Survey(chain.target());
        return new LineChain(chain, survey, new NoiseKernel(chain.sampler(), survey), workers);
    }

    public LineChain with(Workers others) {
        return new LineChain(chain, survey, kernel, others);
    }

    Steps steps() {
        return new Steps(kernel, workers);
    }

    Steps bridgedSteps(Walls walls) {
        return walls.bridges().isEmpty() ? steps() : new Steps(new BridgedKernel(kernel, walls.bridges()), workers);
    }
}
