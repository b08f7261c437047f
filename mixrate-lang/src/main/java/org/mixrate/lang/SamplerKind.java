package org.mixrate.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.lower.Lowering;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.numerics.Numbers;

/** The table of samplers that text can name. */
enum SamplerKind {
    RWM("rwm", "step=0.5", "step"),
    MALA("mala", "step=0.5", "step"),
    ULA("ula", "step=0.5", "step"),
    HMC("hmc", "step=0.25, leapfrogs=4", "step", "leapfrogs");

    private final String word;
    private final String example;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> settings;

    SamplerKind(String word, String exampleSettings, String... settings) {
        this.word = word;
        this.example = word + "(" + exampleSettings + ")";
        this.settings = List.of(settings);
    }

    private Sampler build(double[] values) {
        return switch (this) {
            case RWM -> Samplers.randomWalk(values[0]);
            case MALA -> Samplers.mala(values[0]);
            case ULA -> Samplers.ula(values[0]);
            case HMC -> Samplers.hmc(values[0], whole(values, 1));
        };
    }

    static Sampler read(Source source, Expr expr) {
        if (expr instanceof Expr.Name bare)
            return read(source, new Expr.Call(bare.at(), bare.name(), List.of(), false));
        List<String> words = new ArrayList<>();
        List<String> examples = new ArrayList<>();
        for (SamplerKind kind : values()) {
            if (expr instanceof Expr.Call call && !call.bar() && call.name().equals(kind.word))
                return kind.configure(source, call);
            words.add(kind.word);
            examples.add(kind.example);
        }
        String list = "The samplers are " + String.join(", ", examples) + ".";
        if (expr instanceof Expr.Call call && !call.bar()) {
            throw source.error(
                    call.at(), "unknown sampler '" + call.name() + "'", Spelling.didYouMean(call.name(), words) + list);
        }
        throw source.error(expr.at(), "a sampler is a name with its settings in brackets", list);
    }

    private Sampler configure(Source source, Expr.Call call) {
        Expr[] given = match(source, call);
        Lowering constants = new Lowering(new Graph(), source, Map.of());
        double[] values = new double[given.length];
        for (int i = 0; i < given.length; i++) {
            if (given[i] == null)
                throw source.error(call.at(), word + " needs its setting " + settings.get(i), usage());
            values[i] = constants.number(given[i]);
        }
        try {
            return build(values);
        } catch (InputException refusal) {
            // The samplers own their ranges, and each refusal names its setting.
            String cause = String.valueOf(refusal.getMessage());
            int at = call.at();
            for (int i = 0; i < given.length; i++) {
                if (cause.contains("'s " + settings.get(i))) at = given[i].at();
            }
            throw source.error(at, cause, usage());
        }
    }

    /** The expression given for each setting, by name or by position. */
    private Expr[] match(Source source, Expr.Call call) {
        Expr[] given = new Expr[settings.size()];
        for (int position = 0; position < call.arguments().size(); position++) {
            Expr argument = call.arguments().get(position);
            int index = position;
            Expr value = argument;
            if (argument instanceof Expr.Setting setting) {
                index = settings.indexOf(setting.name());
                value = setting.value();
                if (index < 0) {
                    throw source.error(
                            argument.at(),
                            word + " has no setting '" + setting.name() + "'",
                            Spelling.didYouMean(setting.name(), settings) + usage());
                }
            }
            if (index >= given.length) throw source.error(argument.at(), word + " is given too many settings", usage());
            if (given[index] != null) {
                throw source.error(argument.at(), word + "'s " + settings.get(index) + " is given twice", usage());
            }
            given[index] = value;
        }
        return given;
    }

    private int whole(double[] values, int index) {
        double value = values[index];
        if (value == (int) value) return (int) value;
        String need = value == Math.rint(value) ? " is out of range" : " must be a whole number";
        throw new InputException(word + "'s " + settings.get(index) + need + "; got " + Numbers.text(value));
    }

    private String usage() {
        return "It takes " + String.join(" and ", settings) + ", as in " + example + ".";
    }
}
