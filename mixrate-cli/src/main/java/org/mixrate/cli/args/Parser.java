package org.mixrate.cli.args;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Reads one command's flags with picocli. The model is built by hand, as annotations are slow to start. It has no
 * one-letter flags, since picocli would take the formula {@code -hypot(1, x)} for {@code -h}.
 */
public final class Parser {
    private static final int HELP_WIDTH = 100;

    static {
        // Every value is read as a string, so picocli need not spend 7 ms loading converters for dates and SQL.
        System.setProperty("picocli.converters.excludes", ".*");
    }

    private final String command;
    private final List<Flag> flags;
    private final CommandLine line;

    public Parser(String command, List<Flag> flags) {
        this.command = command;
        this.flags = flags;
        CommandSpec spec = CommandSpec.create().name(command);
        spec.interpolateVariables(false);
        spec.parser().expandAtFiles(false).unmatchedArgumentsAllowed(true).overwrittenOptionsAllowed(true);
        for (Flag flag : flags) spec.addOption(option(flag));
        this.line = new CommandLine(spec);
    }

    private static OptionSpec option(Flag flag) {
        OptionSpec.Builder option = OptionSpec.builder(flag.name()).description(flag.help());
        if (flag.takesValue()) option.type(String.class).arity("1").paramLabel(flag.label());
        else option.type(boolean.class).arity("0");
        return option.build();
    }

    /**
     * {@code operand} takes a first word that belongs to no flag. {@code objection} gives, by its name, the reason why
     * the command lacks a flag, if there is one.
     */
    public Arguments parse(List<String> words, Optional<Flag> operand, Function<String, Optional<String>> objection) {
        ParseResult parsed;
        try {
            parsed = line.parseArgs(words.toArray(new String[0]));
        } catch (ParameterException refusal) {
            throw reworded(refusal);
        }
        List<String> strays = new ArrayList<>(parsed.unmatched());
        Map<String, List<String>> values = new HashMap<>();
        if (operand.isPresent()
                && !parsed.hasMatchedOption(operand.get().name())
                && !strays.isEmpty()
                && !strays.get(0).startsWith("-")) values.put(operand.get().name(), List.of(strays.remove(0)));
        if (!strays.isEmpty()) throw stray(strays.get(0), objection);
        for (Flag flag : flags) {
            OptionSpec option = parsed.matchedOption(flag.name());
            if (option == null) continue;
            if (flag.takesValue() && !flag.repeatable() && option.stringValues().size() > 1) {
                throw new InputException(flag.name() + " is given more than once; keep one");
            }
            values.put(flag.name(), option.stringValues());
        }
        return new Arguments(values);
    }

    /** The flags and their help, in two columns. */
    public String optionList() {
        line.setSeparator(" ")
                .getCommandSpec()
                .usageMessage()
                .sortOptions(false)
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(24);
        return new CommandLine.Help(
                        line.getCommandSpec(), CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .optionList();
    }

    private InputException reworded(ParameterException refusal) {
        if (refusal instanceof MissingParameterException missing) {
            String name = ((OptionSpec) missing.getMissing().get(0)).longestName();
            for (Flag flag : flags) {
                if (flag.name().equals(name))
                    return new InputException(name + " needs a value, as in " + flag.example());
            }
        }
        return new InputException(refusal.getMessage() + seeHelp());
    }

    private InputException stray(String word, Function<String, Optional<String>> objection) {
        List<String> names = new ArrayList<>();
        for (Flag flag : flags) names.add(flag.name());
        int equals = word.indexOf('=');
        String name = equals > 0 ? word.substring(0, equals) : word;
        Optional<String> reason = objection.apply(name);
        if (reason.isPresent()) return new InputException(reason.get());
        Optional<String> meant = Suggestions.nearest(name, names);
        if (word.startsWith("--") || (word.startsWith("-") && meant.isPresent())) {
            String advice = meant.isPresent() ? "; did you mean " + meant.get() + "?" : seeHelp();
            return new InputException(command + " has no flag " + name + advice);
        }
        return new InputException(Shell.quote(word)
                + " belongs to no flag; a value with spaces needs quotes, as in --target 'normal(0, 1)'" + seeHelp());
    }

    private String seeHelp() {
        return "; see mixrate " + command + " --help";
    }
}
