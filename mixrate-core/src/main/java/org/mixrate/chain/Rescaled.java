package org.mixrate.chain;

import java.util.OptionalDouble;
import org.mixrate.sampler.LineProposal;
import org.mixrate.sampler.LineSampler;
import org.mixrate.sampler.Proposal;

/** A sampler whose step has taken in a mass, under the name that it was given. */
record Rescaled(LineSampler sampler, String name) implements LineSampler {
    @Override
    public boolean adjusted() {
        return sampler.adjusted();
    }

    @Override
    public OptionalDouble normalStep() {
        return sampler.normalStep();
    }

    @Override
    public int gradients() {
        return sampler.gradients();
    }

    @Override
    public boolean local() {
        return sampler.local();
    }

    @Override
    public boolean followsGradient() {
        return sampler.followsGradient();
    }

    @Override
    public double pathLength() {
        return sampler.pathLength();
    }

    @Override
    public LineSampler stretched(double factor) {
        return sampler.stretched(factor);
    }

    @Override
    public Sampler exactTwin() {
        return sampler.exactTwin();
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        return sampler.lineProposal(target);
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int lanes) {
        return sampler.proposal(model, dimension, lanes);
    }

    @Override
    public String toString() {
        return name;
    }
}
