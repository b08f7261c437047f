package org.mixrate.cli.output;

import static org.mixrate.cli.output.OutputFlags.DRAW_TIME;
import static org.mixrate.cli.output.OutputFlags.FOLDER;
import static org.mixrate.cli.output.OutputFlags.PLOT;
import static org.mixrate.cli.output.OutputFlags.REPORT;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.page.Page;
import org.mixrate.cli.page.Plate;
import org.mixrate.cli.svg.Drawing;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.Deadline;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Sample;

/** The files that one run was asked for. */
public final class Outputs {
    /** With the time to lay the page out, a report then adds under half a second. */
    private static final Duration FOR_A_PAGE = Duration.ofMillis(300);

    /** A figure for a paper should not depend on the speed of the machine. */
    private static final Duration FOR_A_PAPER = Duration.ofSeconds(30);

    /** On a busy machine the last picture still gets one part in so many of the time. */
    private static final int LEAST_PART = 5;

    private static final int LONGEST_SECONDS = 86_400;
    private static final Set<String> FORMATS =
            Set.of("html", "svg", "pdf", "eps", "png", "jpg", "jpeg", "tiff", "stan", "chain", "json");
    private static final String ADVICE =
            "Time ran out before all its values were computed; " + DRAW_TIME.name() + " SECONDS allows more.";

    private final Optional<OutputFile> page;
    private final Optional<OutputFile> plot;
    private final Optional<OutputFolder> folder;
    private final Optional<OutputFile> draws;
    private final Optional<Duration> time;

    /** Refuses what cannot be written. {@code own} are the flags of the command. */
    public Outputs(Arguments arguments, List<Flag> own) {
        boolean samples = own.contains(OutputFlags.DRAWS);
        draws = samples ? arguments.optional(OutputFlags.DRAWS, name -> claim(name, "csv")) : Optional.empty();
        page = arguments.optional(REPORT, name -> claim(name, "html"));
        plot = arguments.optional(PLOT, name -> claim(name, "svg"));
        folder = samples ? Optional.empty() : arguments.optional(FOLDER, OutputFolder::claim);
        time = arguments.optional(DRAW_TIME, Outputs::seconds);
        if (time.isPresent() && !hasPictures()) {
            throw new InputException(
                    DRAW_TIME.name() + " has nothing to draw; add " + REPORT.example() + " or " + PLOT.example());
        }
        refuseIf(page.isPresent() && plot.isPresent() && page.get().isSameAs(plot.get()), REPORT, PLOT);
        refuseIf(draws.isPresent() && page.isPresent() && page.get().isSameAs(draws.get()), REPORT, OutputFlags.DRAWS);
        refuseIf(draws.isPresent() && plot.isPresent() && plot.get().isSameAs(draws.get()), PLOT, OutputFlags.DRAWS);
        refuseIf(folder.isPresent() && page.isPresent() && folder.get().holds(page.get()), REPORT, FOLDER);
        refuseIf(folder.isPresent() && plot.isPresent() && folder.get().holds(plot.get()), PLOT, FOLDER);
    }

    private static void refuseIf(boolean same, Flag one, Flag other) {
        if (same) throw new InputException(one.name() + " and " + other.name() + " name the same file; change one");
    }

    private static OutputFile claim(String name, String format) {
        OutputFile file = OutputFile.claim(name);
        String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (name.contains(".") && FORMATS.contains(ending) && !ending.equals(format)) {
            throw OutputFile.refusal(
                    name, "would hold " + format.toUpperCase(Locale.ROOT) + "; end its name in ." + format);
        }
        return file;
    }

    private static Duration seconds(String text) {
        double seconds = Formula.number(text);
        if (!(seconds > 0 && seconds <= LONGEST_SECONDS)) {
            throw new InputException(
                    "give seconds, above 0 and at most " + LONGEST_SECONDS + "; got " + Numbers.text(seconds));
        }
        return Duration.ofNanos((long) (seconds * 1e9));
    }

    /** Writes the files for the command of these words, and gives notes on what they lack. */
    public List<String> write(Report report, List<String> words, String version) throws IOException {
        String command = CommandLine.of(words);
        List<String> notes = new ArrayList<>();
        if (draws.isPresent() && report.result() instanceof Sample sample) {
            if (sample.draws().count() == 0)
                notes.add("There are no draws, so " + draws.get().name() + " was not written.");
            else draws.get().write(out -> DrawsCsv.write(sample, command, version, out));
        }
        if (!hasPictures()) return notes;
        Gallery gallery = report.gallery().orElseThrow().get();
        List<Gallery.Sketch> sketches = gallery.sketches();
        int forPapers = folder.isPresent() ? sketches.size() : plot.isPresent() ? 1 : 0;
        List<Plate> plates = new ArrayList<>();
        List<Picture> figures = draw(sketches.subList(0, forPapers), time.orElse(FOR_A_PAPER), plates);
        if (page.isPresent()) draw(sketches.subList(forPapers, sketches.size()), time.orElse(FOR_A_PAGE), plates);
        String html = hasPage() ? new Page(report, gallery, plates, command, version).html() : "";
        for (int i = 0; i < figures.size(); i++) {
            Picture figure = figures.get(i);
            String svg = svg(figure, gallery, command);
            if (i == 0 && plot.isPresent()) plot.get().write(svg);
            if (folder.isPresent()) {
                folder.get().write("figure-" + (i + 1) + ".svg", svg);
                folder.get().write("figure-" + (i + 1) + ".csv", CsvView.forSpreadsheets(figure.data()));
            }
            // A page says so under the picture, but an SVG file shows no caption.
            if (figure.hurried()) notes.add("Figure " + (i + 1) + " is incomplete. " + ADVICE);
        }
        if (page.isPresent()) page.get().write(html);
        if (folder.isPresent()) folder.get().write(OutputFolder.PAGE, html);
        return notes;
    }

    private boolean hasPictures() {
        return hasPage() || plot.isPresent();
    }

    private boolean hasPage() {
        return page.isPresent() || folder.isPresent();
    }

    /** Each picture joins the plates at once, so that laying it out counts against the time of the next. */
    private List<Picture> draw(List<Gallery.Sketch> sketches, Duration allowed, List<Plate> plates) throws IOException {
        Deadline deadline = Deadline.after(allowed);
        List<Picture> pictures = new ArrayList<>();
        for (int i = 0; i < sketches.size(); i++) {
            // Earlier pictures matter more, so each counts twice against those after it.
            Deadline own = deadline.share(2.0 / (sketches.size() - i + 1)).atLeast(allowed.dividedBy(LEAST_PART));
            Picture picture = sketches.get(i).draw(own);
            if (hasPage()) plates.add(new Plate(picture, plates.size() + 1, ADVICE));
            pictures.add(picture);
        }
        return pictures;
    }

    private static String svg(Picture picture, Gallery gallery, String command) {
        String caption = picture.caption() + (picture.hurried() ? " " + ADVICE : "");
        return new Drawing(picture.plot())
                .standalone(picture.title(), gallery.subject() + "\n" + caption + "\n" + command);
    }
}
