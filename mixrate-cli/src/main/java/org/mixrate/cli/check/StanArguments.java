package org.mixrate.cli.check;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.math.Numbers;

/** Settings as the arguments of Stan's interfaces. Those at their usual defaults are left out, except the lengths. */
record StanArguments(NutsSettings settings) {

    /** Stan's name for it. */
    static String metric(Mass.Named metric) {
        return switch (metric) {
            case DENSE -> "dense_e";
            case DIAGONAL -> "diag_e";
            case IDENTITY -> "unit_e";
        };
    }

    String cmdStanPy() {
        return "model.sample(data=data, " + forCmdStan("=") + ")";
    }

    String cmdStanR() {
        return "model$sample(data = data, " + forCmdStan(" = ") + ")";
    }

    /** Its iterations count the warm-up. Both of its back ends take these names in {@code control}. */
    String brms() {
        List<String> control = tuning(" = ");
        return "brm(..., chains = " + settings.chains() + ", warmup = " + settings.warmup() + ", iter = "
                + (settings.warmup() + settings.drawsPerChain())
                + (control.isEmpty() ? "" : ", control = list(" + String.join(", ", control) + ")") + ")";
    }

    private String forCmdStan(String is) {
        List<String> all = new ArrayList<>(List.of(
                "chains" + is + settings.chains(),
                "iter_warmup" + is + settings.warmup(),
                "iter_sampling" + is + settings.drawsPerChain()));
        all.addAll(tuning(is));
        return String.join(", ", all);
    }

    private List<String> tuning(String is) {
        NutsSettings usual = NutsSettings.DEFAULT;
        List<String> changed = new ArrayList<>();
        if (settings.metric() != usual.metric()) changed.add("metric" + is + '"' + metric(settings.metric()) + '"');
        if (settings.adaptDelta() != usual.adaptDelta())
            changed.add("adapt_delta" + is + Numbers.text(settings.adaptDelta()));
        if (settings.maxDepth() != usual.maxDepth()) changed.add("max_treedepth" + is + settings.maxDepth());
        return changed;
    }
}
