package org.mixrate.lang;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.chain.InputException;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.program.DrawPlaces;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.tape.Sources;

/** The recordings of a program's generated quantities. The deeper ones are made on first use. Threads share it. */
final class GeneratedBlock {

    /** A recording of more calls gets no deeper one, which might have four times as many. */
    private static final int MOST_CALLS_TO_DEEPEN = 250_000;

    final ProgramText text;
    final Recording first;

    /** The place of each generated quantity among the outputs of a recording. */
    final Map<String, Integer> places = new LinkedHashMap<>();

    final BitSet randomSlots;
    final int scores;
    private final DataFile data;
    private final DrawPlaces draws = new DrawPlaces();
    private final List<Recording> recordings = new ArrayList<>();

    GeneratedBlock(ProgramText text, StanProgram program) {
        this.text = text;
        data = program.data;
        first = Recording.generating(text, data, 0, draws, false);
        recordings.add(first);
        scores = draws.scores();
        for (int k = program.recording(0).outputs().size(); k < first.outputs().size(); k++)
            places.put(first.outputs().get(k), k);
        randomSlots = new Sources(first.tape()).readersFrom(first.coordinates().size());
    }

    int place(String name) {
        Integer place = places.get(name);
        if (place == null) throw new InputException("there is no generated quantity " + name);
        return place;
    }

    synchronized Recording recording(int depth) {
        while (recordings.size() <= depth) recordings.add(deeper(recordings.size()));
        return recordings.get(depth);
    }

    /** Where there is no room for more passes, the last recording is made again to fail the lanes that need them. */
    private Recording deeper(int depth) {
        try {
            if (recordings.get(depth - 1).tape().size() > MOST_CALLS_TO_DEEPEN)
                return Recording.generating(text, data, depth - 1, draws, true);
            return Recording.generating(text, data, depth, draws, false);
        } catch (InputException tooLarge) {
            return Recording.generating(text, data, depth - 1, draws, true);
        }
    }
}
