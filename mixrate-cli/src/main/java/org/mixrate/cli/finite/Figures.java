package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Result;
import org.mixrate.result.finite.FiniteCurvature;

/** What the descriptions of a finite chain share. */
final class Figures {

    private static final int DIGITS = 6;

    private Figures() {}

    /** A figure whose only error is rounding. */
    static Value.Figure exact(OptionalDouble value) {
        return value.isPresent() ? exact(value.getAsDouble()) : Value.MISSING;
    }

    static Value.Figure exact(double value) {
        return new Value.Figure(value, Figures::text);
    }

    /** Six digits, or as many as show how far from 1 it is. */
    static String text(double value) {
        double gap = Math.abs(1 - value);
        return Numbers.text(value, gap > 1e-12 ? Math.max(DIGITS, 3 - (int) Math.log10(gap)) : DIGITS);
    }

    /** The answer, the blocks, and the chain as it was read. */
    static List<Block> story(String answer, List<Block> blocks, Subject subject, Result result) {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer)));
        story.addAll(blocks);
        story.add(subject.closing(result));
        return story;
    }

    static double kappa(FiniteCurvature.Pair pair) {
        return pair.kappa().orElse(Double.NaN);
    }
}
