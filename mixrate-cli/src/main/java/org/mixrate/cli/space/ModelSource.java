package org.mixrate.cli.space;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Flag;
import org.mixrate.lang.Stan;

/**
 * What --model and --data name.
 *
 * @param program the name of a file, or the word for a client's function
 * @param data the name of a file, or the JSON itself
 */
public record ModelSource(Arguments arguments, String program, Optional<String> data) {
    /** The program in this place of a list, with data that are given once for all or once for each. */
    public static ModelSource of(Arguments arguments, String program, List<String> data, int place) {
        return new ModelSource(
                arguments, program, data.isEmpty() ? Optional.empty() : Optional.of(data.get(place % data.size())));
    }

    public boolean isUpdate() {
        return program.toLowerCase(Locale.ROOT).endsWith(".chain")
                || arguments.held(program, Sweep.class).isPresent();
    }

    /** Refuses a function, for a comparison by the work done. */
    public void requireCountedWork() {
        if (arguments.held(program, Object.class).isEmpty()) return;
        throw new InputException(
                SpaceFlags.MODEL.name()
                        + ": the work in a function cannot be counted, so it cannot be tuned or compared by it; ask about each version by itself");
    }

    public Model model() {
        return read(Model.class, Stan::model, Stan::model);
    }

    Sweep sweep() {
        return read(Sweep.class, Stan::sweep, Stan::sweep);
    }

    SweepFamily family(String constant) {
        requireCountedWork();
        return read(
                SweepFamily.class,
                (file, values, folders) -> Stan.sweepFamily(file, values, folders, constant),
                (file, json, folders) -> Stan.sweepFamily(file, json, folders, constant));
    }

    /** A program's refusals name their own file, and need no flag. */
    private <T> T read(Class<T> type, Reading<Optional<Path>, T> withFile, Reading<String, T> withJson) {
        Optional<T> function = arguments.held(program, type);
        if (function.isPresent()) {
            for (Flag flag : List.of(SpaceFlags.DATA, SpaceFlags.INCLUDE))
                arguments.refuse(flag, "has no bearing on a function, which is the whole model; leave it out");
            return function.get();
        }
        Path file = SpaceFlags.MODEL.blaming(() -> FileName.read(program));
        List<Path> folders = arguments.all(SpaceFlags.INCLUDE, FileName::read);
        if (data.isPresent() && FileName.isJson(data.get())) return withJson.of(file, data.get(), folders);
        return withFile.of(file, SpaceFlags.DATA.blaming(() -> data.map(FileName::read)), folders);
    }

    @FunctionalInterface
    private interface Reading<D, T> {
        T of(Path program, D data, List<Path> folders);
    }
}
