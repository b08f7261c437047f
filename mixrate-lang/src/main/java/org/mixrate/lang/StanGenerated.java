package org.mixrate.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Syntax;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.Plan;
import org.mixrate.lang.tape.Sources;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.math.Pool;
import org.mixrate.reason.DrawsReason;

/** Some of a program's generated quantities. They have a tape of their own, so the density pays nothing for them. */
final class StanGenerated implements GeneratedQuantities, Job {

    private static final int LANES = 64;

    final GeneratedBlock block;
    private final List<String> names;
    private final List<Plan> plans = new ArrayList<>();
    private final Pool<TapeEvaluator> evaluators = new Pool<>(() -> new TapeEvaluator(this, LANES, false));

    private StanGenerated(GeneratedBlock block, List<String> names) {
        this.block = block;
        this.names = List.copyOf(names);
    }

    /** A block that cannot be read or run gives no quantities, and a note. */
    static GeneratedQuantities of(StanProgram program) {
        if (!program.text.blocks().containsKey(ProgramText.GENERATED)) return GeneratedQuantities.none();
        try {
            GeneratedBlock block = new GeneratedBlock(Syntax.generating(program.source()), program);
            return block.places.isEmpty()
                    ? GeneratedQuantities.none()
                    : new StanGenerated(block, List.copyOf(block.places.keySet()));
        } catch (InputException refusal) {
            String cause = Objects.requireNonNull(refusal.getMessage())
                    .lines()
                    .findFirst()
                    .orElseThrow();
            return GeneratedQuantities.skipped(DrawsReason.GENERATED_SKIPPED.of("of this in " + cause));
        }
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public int scores() {
        return block.scores;
    }

    @Override
    public boolean isRandom(String name) {
        return block.places.containsKey(name) && block.randomSlots.get(slot(block.first, name));
    }

    @Override
    public int[] scoresOf(String name) {
        int coordinates = block.first.coordinates().size();
        return new Sources(block.first.tape())
                .inputsOf(slot(block.first, name))
                .filter(input -> input >= coordinates)
                .map(input -> input - coordinates)
                .toArray();
    }

    @Override
    public GeneratedQuantities only(List<String> wanted) {
        if (wanted.isEmpty()) return GeneratedQuantities.none();
        return wanted.equals(names) ? this : new StanGenerated(block, wanted);
    }

    @Override
    public void fill(int lanes, double[][] inputs, double[][] values) {
        TapeEvaluator evaluator = evaluators.take();
        evaluator.run(lanes, inputs, values);
        evaluators.release(evaluator);
    }

    @Override
    public Optional<String> fault(double[] inputs) {
        TapeEvaluator evaluator = evaluators.take();
        Optional<TapeEvaluator.Failure> failure = evaluator.failure(inputs);
        evaluators.release(evaluator);
        return failure.map(found -> found.cause() + " (" + block.text.source().place(found.place()) + ")");
    }

    @Override
    public synchronized Plan plan(int depth) {
        while (plans.size() <= depth) {
            Recording recording = block.recording(plans.size());
            List<Integer> slots =
                    names.stream().map(name -> slot(recording, name)).toList();
            plans.add(Plan.ofSlots(
                    recording.graph(), recording.tape(), slots, recording.tape().size()));
        }
        return plans.get(depth);
    }

    @Override
    public List<Job> parts() {
        return List.of(this);
    }

    @Override
    public InputException refusal(int place, String cause) {
        return block.text.source().error(place, cause, "Check the generated quantities.");
    }

    private int slot(Recording recording, String name) {
        return recording.slots().get(block.place(name));
    }
}
