package org.mixrate.cli.line;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mixrate.chain.Chain;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Supremum;

/** Describes a {@link Curvature}. */
final class CurvatureDescription {
    private CurvatureDescription() {}

    static Report of(Chain chain, Curvature curvature) {
        Ruler ruler = curvature.supW().isPresent() ? rulerOver(curvature.pairs(), 7) : Ruler.exact();
        Table<Curvature.Entry> table = new Table<>(curvature.pairs())
                .column("x", pair -> ruler.figure(pair.x()))
                .column("y", pair -> ruler.figure(pair.y()))
                .column("kappa", "κ(x, y)", pair -> Value.estimate(pair.kappa()))
                .column("error", pair -> Value.error(pair.kappa()));
        Fields fields = ChainDescription.fields(chain)
                .add("pairs", table)
                .add("curvature", Value.estimate(curvature.infimum()))
                .add(
                        "supWDetail",
                        curvature.supW().isPresent()
                                ? Suprema.detail(curvature.supW().get())
                                : Value.MISSING);
        String arc = chain.support().circular() ? " Distances are along the shorter arc." : "";
        return new Report(
                curvature,
                fields,
                table,
                () -> List.of(
                        new Paragraph(answer(chain, curvature, ruler) + arc),
                        table,
                        ChainDescription.subject(chain).closing(curvature)));
    }

    private static Ruler rulerOver(List<Curvature.Entry> pairs, int digits) {
        Set<Double> states = new HashSet<>();
        for (Curvature.Entry pair : pairs) states.addAll(List.of(pair.x(), pair.y()));
        return Ruler.over(List.copyOf(states), Double::doubleValue, digits);
    }

    private static String overAllPairs(Curvature curvature) {

        String apart = "From some pairs of states, one step moves two copies of the chain further apart.";

        if (curvature.infimum().isEmpty()) {
            return curvature.supW().orElseThrow().kind() == Supremum.Kind.INFINITE
                    ? apart + Verdicts.MAY_CONVERGE
                    : "It was not settled whether one step brings any two copies of the chain closer.";
        }
        Estimate least = curvature.infimum().get();
        if (least.value() > least.error())
            return "One step brings any two copies of the chain closer, wherever they start.";
        return (least.value() < -least.error()
                        ? apart
                        : "From some pairs of states, one step brings two copies of the chain hardly any closer.")
                + Verdicts.MAY_CONVERGE;
    }

    private static String answer(Chain chain, Curvature curvature, Ruler ruler) {
        if (curvature.supW().isPresent()) {
            Supremum supW = curvature.supW().get();
            return overAllPairs(curvature) + " Over all pairs the coarse Ricci curvature is "
                    + Suprema.curvature(supW, curvature.infimum()).text()
                    + ". It is 1 − ω, where ω is the thesis's sup W(x), "
                    + Suprema.whereabouts(chain, supW, rulerOver(curvature.pairs(), 4)) + ". "
                    + Suprema.meaning(supW, curvature.evidence());
        }
        ContractionCounts tally = new ContractionCounts("pair");
        for (Curvature.Entry pair : curvature.pairs()) {
            tally.add(pair.kappa().map(Estimate::complement));
        }
        if (tally.isBlank()) return tally.caveats().strip();
        Curvature.Entry worst = curvature.pairs().get(tally.worstRow());
        return Verdicts.pairedCopies(tally.contracting(), curvature.pairs().size())
                + " The curvature κ is the share of their distance that the step takes off, and the smallest κ found is "
                + Value.estimate(worst.kappa()).text() + ", between " + ruler.text(worst.x()) + " and "
                + ruler.text(worst.y()) + "." + tally.caveats() + Verdicts.ifNone(tally.contracting());
    }
}
