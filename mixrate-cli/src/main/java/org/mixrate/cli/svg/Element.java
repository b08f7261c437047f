package org.mixrate.cli.svg;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An SVG element under construction. Whatever it is given as text stays text. */
final class Element {
    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Element> children = new ArrayList<>();
    private String words = "";

    Element(String name) {
        this.name = name;
    }

    /** Adds a child, and gives the child. */
    Element add(String childName) {
        Element child = new Element(childName);
        children.add(child);
        return child;
    }

    Element set(String attribute, String value) {
        attributes.put(attribute, value);
        return this;
    }

    Element set(String attribute, double pixels) {
        return set(attribute, Outline.pixels(pixels));
    }

    Element text(String text) {
        words = Legible.text(text);
        return this;
    }

    /** Sets the attribute that holds words for a screen reader. */
    Element described(String label) {
        return set("role", "img").set("aria-label", Legible.text(label));
    }

    Element rectangle(Box box) {
        return add("rect")
                .set("x", box.left())
                .set("y", box.top())
                .set("width", box.width())
                .set("height", box.height());
    }

    Element fill(Outline outline, String colour) {
        return add("path").set("d", outline.toString()).set("fill", colour);
    }

    Element stroke(Outline outline, String colour, double width) {
        return fill(outline, "none").set("stroke", colour).set("stroke-width", width);
    }

    String xml() {
        StringWriter out = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            write(xml);
            xml.close();
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
        return out.toString();
    }

    private void write(XMLStreamWriter xml) throws XMLStreamException {
        boolean empty = children.isEmpty() && words.isEmpty();
        if (empty) xml.writeEmptyElement(name);
        else xml.writeStartElement(name);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            xml.writeAttribute(attribute.getKey(), attribute.getValue());
        }
        if (empty) return;
        xml.writeCharacters(words);
        for (Element child : children) {
            // Inside a text a line break would be drawn as a space.
            if (!name.equals("text")) xml.writeCharacters("\n");
            child.write(xml);
        }
        xml.writeEndElement();
    }
}
