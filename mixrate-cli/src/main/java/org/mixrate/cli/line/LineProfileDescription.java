package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Chain;
import org.mixrate.cli.describe.ProfileDescription;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Profile.Figures;

/** Adds to a profile's description the two parts of W(x), and its largest value. */
final class LineProfileDescription extends ProfileDescription<Profile> {
    private final Chain chain;
    private final Ruler ruler;

    LineProfileDescription(Chain chain, Profile profile, Ruler ruler) {
        super(ChainDescription.subject(chain), profile);
        this.chain = chain;
        this.ruler = ruler;
    }

    @Override
    public Table<Profile.Point> table() {
        return new Table<>(result.points())
                .column("x", point -> ruler.figure(point.x()))
                .column("w", "W(x)", LineProfileDescription::w)
                .column("wPointwise", "pointwise", point -> Value.estimate(part(point, Figures::wPointwise)))
                .column("rejection", point -> Value.estimate(part(point, Figures::rejection)))
                .column("error", point -> Value.error(part(point, Figures::w)));
    }

    private static Value.Figure w(Profile.Point point) {
        return Value.estimate(part(point, Figures::w));
    }

    private static Optional<Estimate> part(Profile.Point point, ToDoubleFunction<Figures> part) {
        return point.figures().map(figures -> new Estimate(part.applyAsDouble(figures), figures.error()));
    }

    @Override
    protected void tell(Story story) {
        List<Profile.Point> largest = Excerpt.least(result.points(), 1, point -> -w(point).value());
        for (Profile.Point worst : largest) {
            story.say(verdict("point", ""));
            story.say("A step multiplies their distance by W(x), and the largest W(x) found is " + w(worst).text()
                    + ", at " + chain.describe(worst.x(), ruler.text(worst.x())) + ".");
        }
        sayUnjudged(story, result.brackets(), 1, "point");
        if (!largest.isEmpty()) story.say(ifNoneContracts());
        close(story.add(table()));
    }
}
