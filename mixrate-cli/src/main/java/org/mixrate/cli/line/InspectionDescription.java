package org.mixrate.cli.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Inspection;

/** Describes an {@link Inspection}. */
final class InspectionDescription {
    private final Inspection inspection;
    private final Observable parameter;
    private final boolean transformed;
    private final Ruler ruler;
    private final Table<Inspection.Mode> modes;
    private final Table<Inspection.Quantile> quantiles;
    private final Table<Inspection.Point> points;

    InspectionDescription(Inspection inspection, Observable parameter, boolean pointsGiven) {
        this.parameter = parameter;
        transformed = inspection.quantiles().stream()
                .anyMatch(quantile -> parameter.function().applyAsDouble(quantile.x()) != quantile.x());
        Ruler ruler = Ruler.over(inspection.quantiles(), Inspection.Quantile::x, 4);
        Ruler pointRuler = pointsGiven ? Ruler.exact() : Ruler.unmarked(10);
        this.inspection = inspection;
        this.ruler = ruler;
        this.modes = table(inspection.modes());
        this.quantiles = new Table<>(inspection.quantiles())
                .column("probability", "quantile", quantile -> Value.exact(quantile.probability()))
                .column("x", quantile -> ruler.figure(quantile.x()));
        addParameter(quantiles, Inspection.Quantile::x);
        this.points = new Table<>(inspection.points())
                .column("x", point -> pointRuler.figure(point.x()))
                .column("logDensity", "log density", point -> Value.evaluated(point.logDensity()))
                .column("gradient", point -> Value.evaluated(point.gradient()));
    }

    Report ofTarget(Target target, Optional<Sampler> sampler) {
        Inspection.Point first = inspection.points().get(0);
        Fields fields = ChainDescription.fields(target, sampler)
                .add("logDensity", Value.evaluated(first.logDensity()))
                .add("gradient", new Value.Series(List.of(Value.evaluated(first.gradient()))))
                .add("points", points)
                .addAll(law());
        String read = "The target was read as " + target
                + (sampler.isPresent() ? ", and the sampler as " + sampler.get() : "")
                + ". Its density is positive on ";
        return new Report(
                inspection,
                fields,
                points,
                () -> story(read + shape() + " " + moments(target.support(), "too heavy"), points));
    }

    Report ofUpdate(Chain chain) {
        return new Report(
                inspection, ChainDescription.fields(chain).addAll(law()), quantiles, () -> stationaryLaw(chain));
    }

    private List<Block> stationaryLaw(Chain chain) {
        Block closing = ChainDescription.subject(chain).closing(inspection);
        if (inspection.quantiles().isEmpty())
            return List.of(new Paragraph("No stationary law was found for the update."), closing);
        return story(
                "The update's stationary law lies on " + shape() + " "
                        + moments(chain.support(), "too heavy, or too far out to compute,"),
                closing);
    }

    private Table<Inspection.Mode> table(List<Inspection.Mode> rows) {
        Table<Inspection.Mode> table = new Table<>(rows)
                .column("x", transformed ? "mode of x" : "mode", mode -> ruler.figure(mode.x()))
                .column("mass", mode -> new Value.Figure(mode.mass(), Digits::brief));
        addParameter(table, Inspection.Mode::x);
        return table;
    }

    /** Gives each place in the parameter's own units too. */
    private <R> void addParameter(Table<R> table, ToDoubleFunction<R> place) {
        if (!transformed) return;
        table.column(
                "parameter",
                parameter + " there",
                row -> new Value.Figure(parameter.function().applyAsDouble(place.applyAsDouble(row)), Digits::brief));
    }

    /** A rippled density can have thousands of modes. */
    private List<Block> story(String opening, Block last) {
        List<Block> story = new ArrayList<>(List.of(new Paragraph(opening)));
        story.addAll(Excerpt.of(
                inspection.modes(), mode -> -mode.mass(), "the heaviest modes", "--json gives", this::table));
        story.addAll(List.of(quantiles, last));
        return story;
    }

    private Fields law() {

        return new Fields()
                .add(
                        "pieces",
                        new Table<>(inspection.pieces())
                                .column("lower", piece -> Value.exact(piece.lower()))
                                .column("upper", piece -> Value.exact(piece.upper())))
                .add("breaks", Value.numbers(inspection.breaks()))
                .add("modes", modes)
                .add("mean", Value.figure(inspection.mean(), ruler::text))
                .add("sd", Value.figure(inspection.sd(), Digits::brief))
                .add("quantiles", quantiles);
    }

    private String shape() {
        Ruler fine = Ruler.unmarked(10);
        List<String> pieces = new ArrayList<>();
        for (Support piece : inspection.pieces()) {
            pieces.add("(" + fine.text(piece.lower()) + ", " + fine.text(piece.upper()) + ")");
        }
        List<String> breaks = new ArrayList<>();
        for (double x : inspection.breaks()) breaks.add(fine.text(x));
        return String.join(" and ", pieces)
                + (breaks.isEmpty() ? "." : ", and may not be smooth at " + String.join(", ", breaks) + ".");
    }

    private String spreadOfAngle() {
        return "An angle has no ordinary mean. Its standard deviation along the arc is "
                + Value.figure(inspection.sd(), Digits::brief).text() + ", and its quantiles count from −π.";
    }

    private String moments(Support support, String fault) {
        if (support.circular()) return spreadOfAngle();
        if (inspection.mean().isEmpty()) return "Its tails are " + fault + " for a mean.";
        String mean = (transformed ? "The mean of x is " : "Its mean is ")
                + ruler.text(inspection.mean().getAsDouble());
        return inspection.sd().isPresent()
                ? mean + " and its standard deviation "
                        + Digits.brief(inspection.sd().getAsDouble()) + "."
                : mean + ", and its tails are " + fault + " for a standard deviation.";
    }
}
