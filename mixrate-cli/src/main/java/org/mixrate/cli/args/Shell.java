package org.mixrate.cli.args;

/** Arguments as they are typed into a POSIX shell. */
public final class Shell {
    private Shell() {}

    /** The argument, in quotes if the shell would otherwise change it. */
    public static String quote(String argument) {
        boolean plain = !argument.isEmpty();
        for (int i = 0; plain && i < argument.length(); i++) {
            char c = argument.charAt(i);
            plain = Character.isLetterOrDigit(c) || "-_.,:/=+".indexOf(c) >= 0;
        }
        return plain ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
