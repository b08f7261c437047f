package org.mixrate.cli.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Inspection;

/** Describes how a target was read, or where a written update's stationary law lies. */
final class LineInspectionDescription extends Description<Inspection> {
    private final Chain chain;
    private final Optional<Sampler> sampler;
    private final boolean transformed;
    private final Ruler ruler;
    private final Ruler pointRuler;

    /** {@code sampler} is the chain's, if the user named it. */
    LineInspectionDescription(Chain chain, Optional<Sampler> sampler, Inspection inspection, boolean pointsGiven) {
        super("Was the input read as it was meant?", subject(chain, sampler), inspection);
        this.chain = chain;
        this.sampler = sampler;
        DoubleUnaryOperator parameter = chain.parameter().function();
        transformed = inspection.quantiles().stream().anyMatch(at -> parameter.applyAsDouble(at.x()) != at.x());
        ruler = Ruler.over(inspection.quantiles(), Inspection.Quantile::x, 4);
        pointRuler = pointsGiven ? Ruler.exact() : Ruler.unmarked(10);
    }

    private static Subject subject(Chain chain, Optional<Sampler> sampler) {
        if (!(chain instanceof Chain.Sampled sampled)) return ChainDescription.subject(chain);
        return Subject.plain(sampled.target().toString(), ChainDescription.fields(sampled.target(), sampler));
    }

    @Override
    protected Fields fields() {
        Fields fields = new Fields();
        if (chain instanceof Chain.Sampled) {
            Inspection.Point first = result.points().get(0);
            fields.add("logDensity", Value.exact(first.logDensity()))
                    .add("gradient", Value.numbers(List.of(first.gradient())))
                    .add("points", table());
        }
        Table<Support> pieces = new Table<>(result.pieces())
                .column("lower", piece -> Value.exact(piece.lower()))
                .column("upper", piece -> Value.exact(piece.upper()));
        return fields.add("pieces", pieces)
                .add("breaks", Value.numbers(result.breaks()))
                .add("modes", modes())
                .add("mean", Value.exact(result.mean()))
                .add("sd", Value.exact(result.sd()))
                .add("quantiles", quantiles());
    }

    @Override
    public Table<?> table() {
        if (chain instanceof Chain.Written) return quantiles();
        return new Table<>(result.points())
                .column("x", point -> pointRuler.figure(point.x()))
                .column("logDensity", "log density", point -> Value.evaluated(point.logDensity()))
                .column("gradient", point -> Value.evaluated(point.gradient()));
    }

    @Override
    protected void tell(Story story) {
        if (chain instanceof Chain.Sampled) {
            story.say("The target was read as " + subject.text()
                    + sampler.map(named -> ", and the sampler as " + named).orElse("") + ".");
            describeLaw(story.say("Its density is positive on " + shape())).add(table());
        } else if (result.quantiles().isEmpty()) {
            close(story.say("No stationary law was found for the update."));
        } else {
            close(describeLaw(story.say("The update's stationary law lies on " + shape())));
        }
    }

    /** A rippled density can have thousands of modes, so only the heaviest are listed. */
    private Story describeLaw(Story story) {
        return story.say(moments())
                .add(Excerpt.of(modes(), mode -> -mode.mass(), "the heaviest modes", "--json gives"))
                .add(quantiles());
    }

    private Table<Inspection.Quantile> quantiles() {
        Table<Inspection.Quantile> table = new Table<>(result.quantiles())
                .column("probability", "quantile", quantile -> Value.exact(quantile.probability()))
                .column("x", quantile -> ruler.figure(quantile.x()));
        return withParameter(table, Inspection.Quantile::x);
    }

    private Table<Inspection.Mode> modes() {
        Table<Inspection.Mode> table = new Table<>(result.modes())
                .column("x", transformed ? "mode of x" : "mode", mode -> ruler.figure(mode.x()))
                .column("mass", mode -> new Value.Figure(mode.mass(), Digits::brief));
        return withParameter(table, Inspection.Mode::x);
    }

    /** Gives each place in the parameter's own units too. */
    private <R> Table<R> withParameter(Table<R> table, ToDoubleFunction<R> place) {
        if (!transformed) return table;
        DoubleUnaryOperator parameter = chain.parameter().function();
        return table.column(
                "parameter",
                chain.parameter() + " there",
                row -> new Value.Figure(parameter.applyAsDouble(place.applyAsDouble(row)), Digits::brief));
    }

    private String shape() {
        Ruler fine = Ruler.unmarked(10);
        List<String> pieces = new ArrayList<>();
        for (Support piece : result.pieces()) {
            pieces.add("(" + fine.text(piece.lower()) + ", " + fine.text(piece.upper()) + ")");
        }
        List<String> breaks = new ArrayList<>();
        for (double x : result.breaks()) breaks.add(fine.text(x));
        return String.join(" and ", pieces)
                + (breaks.isEmpty() ? "." : ", and may not be smooth at " + String.join(", ", breaks) + ".");
    }

    private String moments() {
        if (chain.support().circular()) {
            return "An angle has no ordinary mean. Its standard deviation along the arc is "
                    + Value.figure(result.sd(), Digits::brief).text() + ", and its quantiles count from −π.";
        }
        String fault = chain instanceof Chain.Written ? "too heavy, or too far out to compute," : "too heavy";
        if (result.mean().isEmpty()) return "Its tails are " + fault + " for a mean.";
        String mean = (transformed ? "The mean of x is " : "Its mean is ")
                + ruler.text(result.mean().getAsDouble());
        return result.sd().isPresent()
                ? mean + " and its standard deviation "
                        + Digits.brief(result.sd().getAsDouble()) + "."
                : mean + ", and its tails are " + fault + " for a standard deviation.";
    }
}
