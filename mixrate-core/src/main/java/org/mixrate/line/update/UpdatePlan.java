package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.mixrate.chain.Update;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.UpdateKernel;
import org.mixrate.line.survey.Survey;

/** How a written update is to be analysed: a survey of where its mass is, and one kernel or several random ones. */
public final class UpdatePlan {
    private static final int REPLICATES = 6;
    private static final int POINTS = 64;

    private final Update update;
    private final Survey survey;
    private final int inner;
    private final int[] outer;
    private final boolean swappable;

    /** Refuses an update that fails from an ordinary state. */
    public UpdatePlan(Update update) {

        this.update = update;
        Pilot pilot = new Pilot(update);
        List<Wells.Well> wells = new ArrayList<>(new Wells(update, pilot).find());
        boolean circular = update.support().circular();
        // The drift along the line need not show where wrapped steps gather, so the whole circle gets a mesh.
        if (circular) wells.add(new Wells.Well(0, Math.PI));
        survey = new Survey(new StandIn(
                update, wells, circular || pilot.hasMean(wells.get(0).centre())));
        int[] continuous = IntStream.range(0, update.draws().size())
                .filter(d -> update.draws().get(d) == Update.Draw.CONTINUOUS)
                .toArray();
        InnerDraw choice = new InnerDraw(update, wells);
        int chosen = choice.among(continuous);
        inner = chosen;
        outer = Arrays.stream(continuous).filter(d -> d != chosen).toArray();
        swappable = outer.length == 1 && !choice.missesAJump(outer[0], continuous);
    }

    public Survey survey() {
        return survey;
    }

    /** One kernel for up to two continuous draws; for more, independent randomisations of a quasi-Monte Carlo rule. */
    public List<LineKernel> kernels(long seed) {
        int size = update.draws().size();
        if (outer.length == 0)
            return List.of(new UpdateKernel(update, inner, new UpdateKernel.Outer.Points(List.of(new double[size]))));
        if (outer.length == 1)
            return List.of(new UpdateKernel(update, inner, new UpdateKernel.Outer.Adaptive(outer[0], swappable)));
        SplittableRandom random = new SplittableRandom(seed);
        List<LineKernel> kernels = new ArrayList<>();
        for (int i = 0; i < REPLICATES; i++) {
            kernels.add(new UpdateKernel(
                    update, inner, new UpdateKernel.Outer.Points(Scores.sobol(POINTS, size, outer, random.split()))));
        }
        return kernels;
    }
}
