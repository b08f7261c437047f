package org.mixrate;

import org.mixrate.chain.Chain;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.coupling.ChainSource;
import org.mixrate.coupling.draws.Angles;
import org.mixrate.coupling.draws.KnownLaw;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Statistics;
import org.mixrate.result.Sample;

/** Draws on the line and the circle, by the simulation that serves R^d. {@code survey} is the chain's. */
record LineDraws(Survey survey, Options options) {
    Sample of(Chain chain, int draws) {
        boolean circular = chain.support().circular();
        if (chain instanceof Chain.Sampled sampled) {
            return circular
                    ? onCircle(sampled.sampler(), sampled.sampler().toString(), draws)
                    : Posterior.of(survey, options).under(sampled.sampler()).sample(draws);
        }
        Sweep sweep = Sweep.of(((Chain.Written) chain).update());
        Sample sample = new SpaceConvergence(new ChainSource.Swept(sweep), null, options).sample(draws);
        return circular ? Angles.of(sample) : sample;
    }

    /** An independence sampler that proposes from the target itself takes every move. */
    Sample ofTarget(int draws) {
        if (!survey.target().support().circular())
            return Posterior.of(survey, options).sample(draws);
        Distribution itself = new Distribution() {
            @Override
            public Target density() {
                return survey.target();
            }

            @Override
            public double atScore(double score) {
                return survey.law().quantile(Statistics.normalBelow(score));
            }
        };
        return onCircle(Samplers.independence(itself), "independent draws", draws);
    }

    /** A periodic density has infinite mass on the line, so a pilot run cannot settle. Quadrature gives the starts instead. */
    private Sample onCircle(Sampler sampler, String name, int draws) {
        PooledModel density = new PooledModel(Model.of(survey.target()));
        SpaceKernel kernel = SampledKernel.of(density, Whitening.identity(1), sampler);
        return Angles.of(KnownLaw.sample(kernel, name, survey.law()::quantile, draws, options.budget(density.cost())));
    }
}
