package org.mixrate.coupling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.States;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceInspection;

/** A model under one choice of mass, seed and budget, with its pilot run, which is made once and only when needed. */
public final class PosteriorRuns {
    /** Above this a dense mass is refused: finding it takes the cube of the dimension. */
    private static final int MOST_DENSE = 1000;

    public final PooledModel density;
    public final Mass mass;

    private final boolean defaulted;
    private final StartFallback<Pilot> pilots = new StartFallback<>(pilot -> false);
    private final Map<Pilot, Mass.Given> masses = new ConcurrentHashMap<>();

    /** With no mass given it is dense; identity for one coordinate, and diagonal for very many. */
    public PosteriorRuns(PooledModel density, Optional<Mass> given) {
        int d = density.dimension();
        this.density = density;
        defaulted = given.isEmpty();
        mass = given.orElse(
                d == 1 ? Mass.Named.IDENTITY : d <= Pilot.MOST_DENSE ? Mass.Named.DENSE : Mass.Named.DIAGONAL);
        if (mass == Mass.Named.DENSE && d > MOST_DENSE) {
            throw new InputException("a dense mass is found for at most " + MOST_DENSE
                    + " coordinates, and the model has " + d + "; choose diagonal");
        }
        if (mass instanceof Mass.Given figures && figures.dimension() != d) {
            throw new InputException("the inverse metric has " + figures.dimension()
                    + " coordinates, and the model has " + d + " on the unconstrained scale");
        }
    }

    /** The same with no pilot run made yet. */
    public PosteriorRuns afresh() {
        return new PosteriorRuns(density, defaulted ? Optional.empty() : Optional.of(mass));
    }

    /** The mass if one was chosen, and else this one. */
    Mass massOr(Mass usual) {
        return defaulted ? usual : mass;
    }

    /** {@code fallback} matters only if the density is zero at Stan's starts. */
    public Pilot pilot(Start fallback, Budget budget) {
        return pilots.get(fallback, start -> new Pilot(density, start, mass == Mass.Named.DENSE, budget));
    }

    /** The pilot run of the last answer, if that needed one. */
    public Optional<Pilot> knownPilot() {
        return pilots.latest();
    }

    /** The figures of the mass, if they are given or a pilot run has been made. */
    public Optional<Mass.Given> knownMass() {
        return givenMass().or(() -> knownPilot().map(this::massOf));
    }

    private Optional<Mass.Given> givenMass() {
        if (mass instanceof Mass.Given given) return Optional.of(given);
        return mass == Mass.Named.IDENTITY
                ? Optional.of(Whitening.identity(density.dimension()).mass())
                : Optional.empty();
    }

    private Mass.Given massOf(Pilot pilot) {
        return masses.computeIfAbsent(pilot, run -> run.mass(mass == Mass.Named.DENSE));
    }

    public Whitening whitening(Start fallback, Budget budget) {
        return Whitening.of(givenMass().orElseGet(() -> massOf(pilot(fallback, budget))));
    }

    /** With the pilot's draws, whatever the doubt in them. */
    public SpaceChain chain(Sampler sampler, Start fallback, Budget budget) {
        SampledKernel kernel = SampledKernel.of(density, whitening(fallback, budget), sampler);
        Reference reference = pilot(fallback, budget).reference();
        return new SpaceChain(kernel.measured(reference.draws(), budget), reference);
    }

    /** Draws by HMC with a varied path. Unless a mass was chosen, they use the whitening that the pilot ran under. */
    public Sample sample(int draws, Start fallback, Budget budget) {
        Pilot run = pilot(fallback, budget);
        Optional<Whitening> chosen = defaulted ? Optional.empty() : Optional.of(whitening(fallback, budget));
        return DefaultSampling.of(density, run, chosen, draws, budget);
    }

    /** How the model reads at the points. */
    public SpaceInspection inspect(List<double[]> points) {
        List<SpaceInspection.Point> read = new ArrayList<>();
        List<Reason> notes = new ArrayList<>();
        for (double[] x : points) {
            States states = density.at(Matrices.transpose(new double[][] {x}));
            if (!PooledModel.isUsable(states, 0))
                notes.add(PilotReason.POINT_OUTSIDE_MODEL.of(read.size() + 1, density.fault(x)));
            read.add(new SpaceInspection.Point(
                    DoubleList.boxed(x),
                    states.logDensity[0],
                    DoubleList.boxed(Lanes.column(states.gradient, 0)),
                    DoubleList.boxed(density.outputs(x))));
        }
        return new SpaceInspection(read, notes);
    }
}
