package org.mixrate.cli.thesis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.mixrate.cli.describe.Description;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.proof.statement.Theorem;

/** Describes a {@link Thesis}. Whatever is said to hold follows from the claims' values. */
final class ThesisDescription extends Description<Thesis> {
    private static final String CITATION =
            "Sho Adachi, Convergence Rate Analysis of Markov Chain Monte Carlo Based on Coarse"
                    + " Ricci Curvature and Its Improved Variant (master's thesis, University of Tokyo)";

    private final List<Claim> claims;

    ThesisDescription(Thesis thesis) {
        super("The thesis, recomputed", Subject.plain(CITATION, new Fields()), thesis);
        this.claims = Claims.of(thesis);
    }

    @Override
    protected Fields fields() {
        Thesis.Settings settings = result.settings;
        List<Value> details = new ArrayList<>();
        for (Claim claim : claims) {
            details.add(new Fields()
                    .add("key", claim.key())
                    .add("claim", claim.statement())
                    .add("computed", claim.computed())
                    .add("values", new Value.Series(claim.values()))
                    .add("holds", Value.name(claim.holds()))
                    .add("proved", proof(claim).isPresent())
                    .add("theorem", Value.words(proof(claim).map(Theorem::sentence))));
        }
        return new Fields()
                .add("step", Value.exact(settings.step()))
                .add("sd", Value.exact(settings.sd()))
                .add("lengths", Value.numbers(settings.lengths()))
                .add(
                        "leapfrogs",
                        new Value.Series(settings.leapfrogs().stream()
                                .map(Value.Count::new)
                                .toList()))
                .add("claims", new Value.Series(details));
    }

    @Override
    public Table<Claim> table() {
        return new Table<>(claims)
                .column("claim", claim -> new Value.Words(claim.statement()))
                .column("computed", "we compute", claim -> new Value.Words(claim.computed()))
                .column("holds", "holds?", claim -> Value.name(claim.holds()))
                .column(
                        "proved",
                        "proved?",
                        claim -> new Value.Truth(proof(claim).isPresent()));
    }

    private Optional<Theorem> proof(Claim claim) {
        return claim.key().equals("geometric") ? result.walkProof : Optional.empty();
    }

    @Override
    protected void tell(Story story) {
        Thesis.Settings settings = result.settings;
        String leapfrogs = settings.leapfrogs().stream().map(String::valueOf).collect(Collectors.joining(", "));
        answer(story);
        story.say("This is our reading of its two-page summary.").summarise(table());
        story.explain("W(x) is the factor by which one step shrinks the distance between two copies of a chain started"
                + " close to x, and ω is its supremum. A Metropolis chain may stay put, which gives its step an atom."
                + " Read pointwise, the thesis's formula leaves that atom out. For Figure 3, ω is listed for N = "
                + leapfrogs
                + " leapfrog steps, and better means a smaller ω than one step has.");
        result.walkProof.ifPresent(theorem ->
                story.add("The walk's convergence is proved, and the other answers are" + " numerical. Theorem. "
                        + theorem.sentence() + " For a sharper rate and a certificate, run rate --prove."));
        story.add("Pointwise ω is no bound on the rate. With the atom, ω is a valid rate if it is below 1, and it"
                + " equals 1 − κ, where κ is the curvature: it is easier to compute, rather than tighter. The summary gives neither"
                + " the plots nor their parameters, so these are our choice. The random walk has step "
                + Numbers.text(settings.step())
                + " on a normal with standard deviation " + Numbers.text(settings.sd()) + ".");
    }

    private void answer(Story story) {
        if (Holds.forAll(List.of(holds("geometric"), holds("figure2"))) != Holds.YES) {
            story.say("At these parameters we could not confirm the thesis's conclusion about its random walk.")
                    .say("It is that the walk converges exponentially although curvature gives no rate.");
            return;
        }
        story.say("The thesis's random walk converges exponentially fast, as the thesis concludes.")
                .say("We also find, as it does, that curvature gives no rate.");
        story.say(
                holds("figure1") == Holds.NO
                        ? "It takes a weighted form of its W(x) to show it, since ω is 1 once the chance of staying put is counted."
                        : "A weighted form of its W(x) gives the rate.");
    }

    private Holds holds(String key) {
        return claims.stream()
                .filter(claim -> claim.key().equals(key))
                .findFirst()
                .orElseThrow()
                .holds();
    }
}
