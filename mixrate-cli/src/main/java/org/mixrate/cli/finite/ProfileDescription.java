package org.mixrate.cli.finite;

import java.util.List;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteProfile;

/** Describes W(x), which on a finite space is 1 − the least κ at a state. */
final class ProfileDescription {
    private ProfileDescription() {}

    static Report of(Subject subject, FiniteProfile profile) {
        List<FiniteCurvature.Node> nodes = profile.points();
        Table<FiniteCurvature.Node> table = table(nodes)
                .column("wPointwise", node -> Value.MISSING)
                .column("error", node -> new Value.Figure(profile.error(), Digits::error));
        return new Report(
                profile,
                subject.fields().add("points", table),
                table,
                () -> Figures.story(
                        answer(profile),
                        Excerpt.of(
                                nodes,
                                ProfileDescription::falling,
                                "the states with the largest W(x)",
                                ProfileDescription::table),
                        subject,
                        profile));
    }

    static double falling(FiniteCurvature.Node node) {
        return -node.w().orElse(Double.NaN);
    }

    static Table<FiniteCurvature.Node> table(List<FiniteCurvature.Node> nodes) {
        return new Table<>(nodes)
                .column("x", node -> new Value.Name(node.x()))
                .column("w", "W(x)", node -> Figures.exact(node.w()))
                .column("rejection", "stays put", node -> Figures.exact(node.stay()));
    }

    private static String answer(FiniteProfile profile) {
        List<FiniteCurvature.Node> nodes = profile.points();
        List<FiniteCurvature.Node> worst = Excerpt.least(nodes, 1, ProfileDescription::falling);
        if (worst.isEmpty()) return "A state without neighbours has nothing to be compared with. It has no W(x).";
        long contracting = nodes.stream()
                .filter(node -> node.leastKappa().orElse(0) > profile.error())
                .count();
        return Verdicts.nearbyCopies(contracting, nodes.size(), "state", " along every edge")
                + " A step multiplies their distance by at most W(x), and the largest W(x) is "
                + Figures.exact(worst.get(0).w()).text() + ", at "
                + Names.quote(worst.get(0).x())
                + ". W(x) is 1 − the least curvature κ between x and a neighbour." + Verdicts.ifNone(contracting);
    }
}
