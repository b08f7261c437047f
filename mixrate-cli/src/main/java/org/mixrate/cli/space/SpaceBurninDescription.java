package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Start;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.GoalFields;
import org.mixrate.cli.command.Milestones;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceBurnin.Point;

/**
 * Describes a {@link SpaceBurnin}.
 *
 * @param scale see {@link SpaceSetup#scale}
 * @param startMeaning a sentence that follows the answer, or none
 */
record SpaceBurninDescription(Subject subject, String scale, String startMeaning, SpaceBurnin burnin) {

    Report report(Gallery.Sketch pilot) {
        Table<Point> curve =
                table(burnin.curve()).column("distanceError", point -> Value.exact(point.upper() - point.distance()));
        Fields fields = subject.fields()
                .add("start", GoalFields.start(burnin.start()))
                .addAll(GoalFields.tolerance(burnin.tolerance()))
                .add("steps", Value.count(burnin.steps()))
                .add("stepsEstimate", Value.count(burnin.stepsEstimate()))
                .add("stepsLower", Value.count(burnin.stepsLower()))
                .add("reason", burnin.reason())
                .add("bias", Value.rough(burnin.bias().map(Interval::upper).orElse(Double.NaN)))
                .add("biasLower", Value.rough(burnin.bias().map(Interval::lower).orElse(Double.NaN)))
                .add("lag", burnin.pairs() > 0 ? new Value.Count(burnin.lag()) : Value.MISSING)
                .add("pairs", burnin.pairs() > 0 ? new Value.Count(burnin.pairs()) : Value.MISSING)
                .add("evaluations", new Value.Count(burnin.evaluations()))
                .addAll(curve.byColumn());
        List<Gallery.Sketch> sketches = burnin.curve().isEmpty()
                ? List.of(pilot)
                : List.of(budget -> new BurninPicture(burnin, subject.goal(), tolerance()).draw(curve), pilot);
        return new Report(burnin, fields, curve, this::story)
                .illustrated(
                        () -> new Gallery("How long is the burn-in?", subject.text(), "", Terms.WASSERSTEIN, sketches));
    }

    private static Table<Point> table(List<Point> points) {
        return new Table<>(points)
                .column("distanceSteps", "step", point -> new Value.Count(point.step()))
                .column("distanceLower", "at least", point -> Value.rough(point.lower()))
                .column("distance", "bound", point -> Value.rough(point.distance()))
                .column("distanceUpper", "its 95% limit", point -> new Value.Figure(point.upper(), Digits::constant))
                .column("apart", "pairs apart", point -> new Value.Figure(point.apart(), Digits::percent));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer() + startMeaning)));
        if (!burnin.curve().isEmpty()) {
            story.add(table(Milestones.of(burnin.curve(), Point::step, burnin.steps())));
            story.add(new Block.Paragraph("The Wasserstein distance"
                    + (burnin.tolerance().inStandardDeviations()
                            ? ", with each coordinate in its standard deviations,"
                            : "")
                    + " lies between the error in a mean and the bound from " + Names.count(burnin.pairs(), "pair")
                    + " of coupled chains, one "
                    + Digits.steps((double) burnin.lag())
                    + " ahead of the other. These are estimates: a mode that no search found would be missed."));
        }
        story.add(new Block.Paragraph(Subject.naming(subject.text())));
        return story;
    }

    private String tolerance() {
        return Numbers.text(burnin.tolerance().value()) + (burnin.tolerance().inStandardDeviations() ? " sd" : "");
    }

    private String answer() {
        Start start = burnin.start();
        String from = (start.equals(Start.DEFAULT)
                ? subject.defaultStart()
                : start instanceof Start.Each
                        ? "draws of " + start
                        : start instanceof Start.Vector ? "the given point" : start.toString());
        String within = " within " + tolerance() + " of " + subject.goal();
        if (burnin.steps().isEmpty())
            return "No burn-in from " + from + " was found that brings the chain" + within + ", because "
                    + burnin.reason() + ".";
        long steps = burnin.steps().getAsLong();
        long fewest = burnin.stepsLower().orElse(0);
        return Verdicts.discard(steps, from)
                + within + ": " + scale + subject.means()
                + " off by at most " + tolerance()
                + ". That is enough with 95% confidence, and errs on the safe side. With no allowance for the simulation's error it would be "
                + Digits.steps((double) burnin.stepsEstimate().orElse(steps))
                + (fewest > 1 ? ". Fewer than " + Numbers.count(fewest) + " are too few, with 95% confidence." : ".")
                + burnin.bias()
                        .map(bias -> " Having no Metropolis test, it settles at a distance of "
                                + Numbers.text(bias.lower(), 2) + " to " + Numbers.text(bias.upper(), 2)
                                + " from the target: that is its bias, which the bound includes.")
                        .orElse("");
    }
}
