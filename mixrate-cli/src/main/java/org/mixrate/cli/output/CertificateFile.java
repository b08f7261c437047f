package org.mixrate.cli.output;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Where a certificate is to go. The name is checked before the work starts, and the file appears whole or not at all. */
public final class CertificateFile {
    private final String name;
    private final OutputFile file;

    public CertificateFile(String name) {
        this.name = name;
        file = Outputs.claim(name, "json");
    }

    public String name() {
        return name;
    }

    public void write(String certificate) {
        try {
            file.write(certificate);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
