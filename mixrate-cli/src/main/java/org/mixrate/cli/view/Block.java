package org.mixrate.cli.view;

/** A part of what a person reads. */
public sealed interface Block permits Block.Paragraph, Table {
    record Paragraph(String text) implements Block {}
}
