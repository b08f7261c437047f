package org.mixrate.cli.output;

import static org.mixrate.cli.output.OutputFlags.DRAW_TIME;
import static org.mixrate.cli.output.OutputFlags.FOLDER;
import static org.mixrate.cli.output.OutputFlags.PLOT;
import static org.mixrate.cli.output.OutputFlags.REPORT;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.page.Page;
import org.mixrate.cli.page.Plate;
import org.mixrate.cli.svg.Drawing;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;

/** The files that one run was asked for. */
public final class Outputs {
    /** With the time to lay the page out, a report then adds under half a second. */
    private static final double FOR_A_PAGE = 0.3;

    /** A figure for a paper is worth a wait. */
    private static final double FOR_A_PAPER = 30;

    private static final int LONGEST_SECONDS = 86_400;
    private static final Set<String> FORMATS =
            Set.of("html", "svg", "pdf", "eps", "png", "jpg", "jpeg", "tiff", "stan", "chain", "json");
    private static final String ADVICE =
            "The limit on work left some of its values out;  " + DRAW_TIME.name() + " SECONDS allows more.";

    private final Optional<OutputFile> page;
    private final Optional<OutputFile> plot;
    private final Optional<OutputFolder> folder;
    private final Optional<ChainFiles> draws;
    private final Optional<Double> time;

    /** Refuses what cannot be written. {@code asked} is the number of draws, for a command that makes them. */
    public Outputs(Arguments arguments, OptionalInt asked) {
        boolean samples = asked.isPresent();
        draws = samples
                ? arguments.optional(OutputFlags.DRAWS, name -> chainFiles(name, asked.getAsInt()))
                : Optional.empty();
        page = arguments.optional(REPORT, name -> claim(name, "html"));
        plot = arguments.optional(PLOT, name -> claim(name, "svg"));
        folder = samples ? Optional.empty() : arguments.optional(FOLDER, OutputFolder::claim);
        time = arguments.optional(DRAW_TIME, Outputs::seconds);
        if (time.isPresent() && !hasPictures()) {
            throw new InputException(
                    DRAW_TIME.name() + " has nothing to draw; add " + REPORT.example() + " or " + PLOT.example());
        }
        refuseIf(page.isPresent() && plot.isPresent() && page.get().isSameAs(plot.get()), REPORT, PLOT);
        refuseIf(draws.isPresent() && page.isPresent() && draws.get().holds(page.get()), REPORT, OutputFlags.DRAWS);
        refuseIf(draws.isPresent() && plot.isPresent() && draws.get().holds(plot.get()), PLOT, OutputFlags.DRAWS);
        refuseIf(folder.isPresent() && page.isPresent() && folder.get().holds(page.get()), REPORT, FOLDER);
        refuseIf(folder.isPresent() && plot.isPresent() && folder.get().holds(plot.get()), PLOT, FOLDER);
    }

    private static void refuseIf(boolean same, Flag one, Flag other) {
        if (same) throw new InputException(one.name() + " and " + other.name() + " name the same file; change one");
    }

    private static ChainFiles chainFiles(String name, int draws) {
        claim(name, "csv");
        return new ChainFiles(name, draws);
    }

    static OutputFile claim(String name, String format) {
        OutputFile file = OutputFile.claim(name);
        String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (name.contains(".") && FORMATS.contains(ending) && !ending.equals(format)) {
            throw OutputFile.refusal(
                    name, "would hold " + format.toUpperCase(Locale.ROOT) + "; end its name in ." + format);
        }
        return file;
    }

    private static double seconds(String text) {
        double seconds = Formula.number(text);
        if (!(seconds > 0 && seconds <= LONGEST_SECONDS)) {
            throw new InputException(
                    "give seconds, above 0 and at most " + LONGEST_SECONDS + "; got " + Numbers.text(seconds));
        }
        return seconds;
    }

    /** Writes the files for the command of these words, and gives notes on them. */
    public List<String> write(Report report, List<String> words, Provenance provenance) throws IOException {
        String command = CommandLine.of(words);
        List<String> notes = new ArrayList<>();
        if (draws.isPresent() && report.result() instanceof Sample sample)
            notes.addAll(draws.get().write(sample, command, provenance));
        if (!hasPictures()) return notes;
        Gallery gallery = report.gallery().get();
        List<Gallery.Sketch> sketches = gallery.sketches();
        int forPapers = folder.isPresent() ? sketches.size() : plot.isPresent() ? 1 : 0;
        List<Picture> figures = draw(sketches.subList(0, forPapers), time.orElse(FOR_A_PAPER));
        Provenance origin = gallery.simulated() ? provenance.simulated() : provenance;
        String html = "";
        if (hasPage()) {
            List<Picture> pictures = new ArrayList<>(figures);
            pictures.addAll(draw(sketches.subList(forPapers, sketches.size()), time.orElse(FOR_A_PAGE)));
            html = new Page(report, gallery, plates(pictures), command, origin).html();
        }
        for (int i = 0; i < figures.size(); i++) {
            Picture figure = figures.get(i);
            String svg = svg(figure, report.subject(), command + "\n" + origin.sentence());
            if (i == 0 && plot.isPresent()) plot.get().write(svg);
            if (folder.isPresent()) {
                folder.get().write("figure-" + (i + 1) + ".svg", svg);
                folder.get().write("figure-" + (i + 1) + ".csv", CsvView.forSpreadsheets(figure.data()));
            }
            // A page says so under the picture, but an SVG file shows no caption.
            if (figure.incomplete()) notes.add("Figure " + (i + 1) + " is incomplete. " + ADVICE);
        }
        if (page.isPresent()) page.get().write(html);
        if (folder.isPresent()) folder.get().write(OutputFolder.PAGE, html);
        return notes;
    }

    /** The page that --report would write. */
    public static String page(Report report, List<String> words, Provenance provenance) throws IOException {
        Gallery gallery = report.gallery().get();
        List<Plate> plates = plates(draw(gallery.sketches(), FOR_A_PAGE));
        Provenance origin = gallery.simulated() ? provenance.simulated() : provenance;
        return new Page(report, gallery, plates, CommandLine.of(words), origin).html();
    }

    private static List<Plate> plates(List<Picture> pictures) throws IOException {
        List<Plate> plates = new ArrayList<>();
        for (Picture picture : pictures) plates.add(new Plate(picture, plates.size() + 1, ADVICE));
        return plates;
    }

    private boolean hasPictures() {
        return hasPage() || plot.isPresent();
    }

    private boolean hasPage() {
        return page.isPresent() || folder.isPresent();
    }

    private static List<Picture> draw(List<Gallery.Sketch> sketches, double seconds) {
        DrawingBudget budget = DrawingBudget.of(seconds);
        List<Picture> pictures = new ArrayList<>();
        for (int i = 0; i < sketches.size(); i++) {
            // Earlier pictures matter more, so each counts twice against those after it.
            pictures.add(sketches.get(i).draw(budget.share(2.0 / (sketches.size() - i + 1))));
        }
        return pictures;
    }

    private static String svg(Picture picture, String subject, String source) {
        String caption = picture.caption() + (picture.incomplete() ? " " + ADVICE : "");
        return new Drawing(picture.plot()).standalone(picture.title(), subject + "\n" + caption + "\n" + source);
    }
}
