package org.mixrate.cli.command;

import static org.mixrate.cli.command.PlaceFlags.AT;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.ProfileGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Profile.Figures;

/** W(x), with and without the rejection atom, at a list of points. */
final class ProfileCommand implements LineCommand {
    @Override
    public String name() {
        return "profile";
    }

    @Override
    public String summary() {
        return "Where does one step bring nearby states closer?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with(AT, PlaceFlags.RANGE);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--target", "gamma(3, 1)", "--sampler", "rwm(step=2)"),
                List.of("--log-density", "-x^4/4", "--sampler", "mala(step=0.8)", "--at", "-1,0.3,2.2"),
                List.of("--target", "logistic(0, 1)", "--sampler", "ula(step=1)", "--range", "-3:3:61", "--csv"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {
        arguments.refuseTogether(AT, PlaceFlags.RANGE);

        Chain chain = flags.chain();
        double[] xs = arguments.has(PlaceFlags.RANGE)
                ? arguments.required(PlaceFlags.RANGE, Numerals::range)
                : Numerals.points(arguments, AT);
        Convergence convergence = flags.convergence(chain);
        Flag answerable = flags.answerable(arguments.has(PlaceFlags.RANGE) ? PlaceFlags.RANGE : AT, xs);
        Profile profile = answerable.blaming(() -> convergence.profile(xs));
        return describe(
                        chain,
                        profile,
                        arguments.has(AT) ? Ruler.exact() : Ruler.over(profile.points(), Profile.Point::x, 7))
                .illustrated(() ->
                        ProfileGallery.of(new Stage(chain, convergence), profile, arguments.has(PlaceFlags.RANGE)));
    }

    static Report describe(Chain chain, Profile profile, Ruler ruler) {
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
                        new Paragraph(answer(profile, ruler)),
                        table,
                        Subject.of(chain).closing(profile)));
    }

    private static Optional<Estimate> part(Profile.Point point, ToDoubleFunction<Figures> part) {
        return point.figures().map(figures -> new Estimate(part.applyAsDouble(figures), figures.error()));
    }

    private static String answer(Profile profile, Ruler ruler) {
        Tally tally = new Tally("point");
        for (Profile.Point point : profile.points()) tally.add(part(point, Figures::w));
        if (tally.isBlank()) return tally.caveats().strip();
        Profile.Point worst = profile.points().get(tally.worstRow());
        return "One step brings nearby states closer, W(x) < 1, at " + tally.contracting()
                + "; the largest W(x) found is "
                + Value.estimate(part(worst, Figures::w)).text() + ", at x = "
                + ruler.text(worst.x()) + "." + tally.caveats();
    }
}
