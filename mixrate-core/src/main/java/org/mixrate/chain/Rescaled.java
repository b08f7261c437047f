package org.mixrate.chain;

import org.mixrate.sampler.LineProposal;
import org.mixrate.sampler.Proposal;

/** A sampler whose step has taken in a mass, under the name that it was given. */
record Rescaled(Sampler sampler, String name) implements Sampler {
    @Override
    public boolean adjusted() {
        return sampler.adjusted();
    }

    @Override
    public int gradients() {
        return sampler.gradients();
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
    public Sampler stretched(double factor) {
        return sampler.stretched(factor);
    }

    @Override
    public Sampler exactTwin() {
        return sampler.exactTwin();
    }

    @Override
    public LineProposal proposal(Target.Evaluator target) {
        return sampler.proposal(target);
    }

    @Override
    public Proposal proposalInSpace(Model.Evaluator model, int dimension, int lanes) {
        return sampler.proposalInSpace(model, dimension, lanes);
    }

    @Override
    public String toString() {
        return name;
    }
}
