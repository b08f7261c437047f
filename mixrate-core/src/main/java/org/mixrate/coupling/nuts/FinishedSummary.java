package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.Model;
import org.mixrate.coupling.draws.Summaries;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Workers;
import org.mixrate.result.FinishedRunCheck.MeanGap;
import org.mixrate.result.Sample;

/** The effective size, the R-hat and the means of a finished run. */
final class FinishedSummary {
    /** The chance that some mean of a sound run is called off, if the errors are normal. It is chosen by judgement. */
    static final double FALSE_ALARM = 0.001;

    final int shortest;
    final ExpectedEss ess;
    /** The output with the largest R-hat; empty if all are constant. */
    final Optional<Sample.Summary> leastAgreed;

    /** Divides the draws of one chain after another into pieces of one length. */
    final Summaries pieces;

    private final Model model;
    private final Workers workers;

    FinishedSummary(Model model, List<FinishedChain> chains, Workers workers) {
        this.model = model;
        this.workers = workers;
        shortest = chains.stream().mapToInt(FinishedChain::draws).min().orElseThrow();
        pieces = new Summaries(firsts(chains));
        List<String> names = ExpectedEss.examined(model).stream()
                .filter(name ->
                        chains.stream().allMatch(chain -> chain.columns().containsKey(name)))
                .toList();
        Sample.Summary[] rows = new Sample.Summary[names.size()];
        workers.forEach(
                rows.length,
                k -> rows[k] = pieces.of(
                        names.get(k),
                        chains.stream()
                                .flatMapToDouble(chain -> DoubleStream.of(chain.column(names.get(k))))
                                .toArray()));
        List<Sample.Summary> varying =
                Stream.of(rows).filter(row -> !Double.isNaN(row.essBulk())).toList();
        Optional<Sample.Summary> slowest = varying.stream().min(Comparator.comparingDouble(Sample.Summary::essBulk));
        double size = slowest.map(Sample.Summary::essBulk).orElse(0.0);
        ess = new ExpectedEss(size, size, size, slowest.orElse(rows[0]).name());
        leastAgreed = varying.stream().max(Comparator.comparingDouble(Sample.Summary::rHat));
    }

    /** R-hat needs chains of one length, so a longer chain counts as several. */
    private int[] firsts(List<FinishedChain> chains) {
        IntStream.Builder firsts = IntStream.builder();
        int first = 0;
        for (FinishedChain chain : chains) {
            int count = chain.draws() / shortest;
            for (int piece = 0; piece < count; piece++) firsts.add(first + chain.draws() / count * piece);
            first += chain.draws();
        }
        return firsts.add(first).build().toArray();
    }

    /** The error of the reference comes from the spread of its independent chains. The limits hold for all at once. */
    List<MeanGap> gaps(List<StanChain> chains, ReferenceLaw reference) {
        List<StanChain.Draw> draws = new ArrayList<>();
        for (StanChain chain : chains) draws.addAll(chain.draws);
        Snapshots pilot = reference.pilot.draws();
        int d = model.dimension();
        double score = Math.sqrt(2) * InverseErfc.value(FALSE_ALARM / (d + 1));
        MeanGap[] gaps = new MeanGap[d + 1];
        workers.forEach(d + 1, k -> {
            Sample.Summary own = pieces.of(
                    k < d ? model.labels().get(k) : FinishedChain.LOG_DENSITY,
                    draws.stream()
                            .mapToDouble(draw -> k < d ? draw.x()[k] : draw.logDensity())
                            .toArray());
            double other =
                    Statistics.standardError(pilot.chainMeans(k < d ? pilot.x[k] : pilot.logDensity, 0, pilot.looks));
            double error = Math.hypot(Double.isNaN(own.meanError()) ? 0 : own.meanError(), other);
            gaps[k] = new MeanGap(
                    own.name(), (own.mean() - reference.mean[k]) / reference.sd[k], score * error / reference.sd[k]);
        });
        return List.of(gaps);
    }
}
