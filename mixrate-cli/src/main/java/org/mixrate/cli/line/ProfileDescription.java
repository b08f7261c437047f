package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Chain;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Profile.Figures;

/** Describes a {@link Profile}. */
final class ProfileDescription {
    private ProfileDescription() {}

    static Report of(Chain chain, Profile profile, Ruler ruler) {
        Table<Profile.Point> table = new Table<>(profile.points())
                .column("x", point -> ruler.figure(point.x()))
                .column("w", "W(x)", point -> Value.estimate(part(point, Figures::w)))
                .column("wPointwise", "pointwise", point -> Value.estimate(part(point, Figures::wPointwise)))
                .column("rejection", point -> Value.estimate(part(point, Figures::rejection)))
                .column("error", point -> Value.error(part(point, Figures::w)));
        return new Report(
                profile,
                ChainDescription.fields(chain).add("points", table),
                table,
                () -> List.of(
                        new Paragraph(answer(chain, profile, ruler)),
                        table,
                        ChainDescription.subject(chain).closing(profile)));
    }

    private static Optional<Estimate> part(Profile.Point point, ToDoubleFunction<Figures> part) {
        return point.figures().map(figures -> new Estimate(part.applyAsDouble(figures), figures.error()));
    }

    private static String answer(Chain chain, Profile profile, Ruler ruler) {
        ContractionCounts tally = new ContractionCounts("point");
        for (Profile.Point point : profile.points()) tally.add(part(point, Figures::w));
        if (tally.isBlank()) return tally.caveats().strip();
        Profile.Point worst = profile.points().get(tally.worstRow());
        return Verdicts.nearbyCopies(tally.contracting(), profile.points().size(), "point", "")
                + " A step multiplies their distance by W(x), and the largest W(x) found is "
                + Value.estimate(part(worst, Figures::w)).text() + ", at "
                + chain.describe(worst.x(), ruler.text(worst.x())) + "." + tally.caveats()
                + Verdicts.ifNone(tally.contracting());
    }
}
