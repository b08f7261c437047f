package org.mixrate.cli.view;

/**
 * What is needed, besides the command, to get an answer again.
 *
 * @param version such as "0.1.0"
 * @param random whether random numbers were used, and so whether the seed matters
 */
public record Provenance(String version, int seed, boolean random) {
    /** The same for something that used random numbers. */
    public Provenance simulated() {
        return new Provenance(version, seed, true);
    }

    public String program() {
        return "mixrate " + version;
    }

    public String sentence() {
        return "Made by " + program() + (random ? ", with seed " + seed + "." : ". It does not depend on the seed.");
    }

    Fields fields() {
        return new Fields().add("version", version).add("seed", random ? new Value.Count(seed) : Value.MISSING);
    }
}
