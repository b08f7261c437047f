package org.mixrate.proof;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.proof.verifier.JsonTree;
import org.mixrate.proof.verifier.Verifier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Writes a certificate from maps, lists, strings and decimals. */
final class CertificateText {
    private CertificateText() {}

    /** The JSON of these contents, between the format's name and the checksum. */
    static String of(Map<String, Object> contents) {
        Map<String, Object> all = object("format", Verifier.FORMAT, "version", BigDecimal.valueOf(Verifier.VERSION));
        all.putAll(contents);
        all.put("checksum", new JsonTree("", all).checksum());
        ObjectWriteContext indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        };
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(indented, text)) {
            write(json, all);
        }
        return text + "\n";
    }

    private static void write(JsonGenerator json, Object value) {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((name, inner) -> write(json.writeName(name.toString()), inner));
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) write(json, item);
            json.writeEndArray();
        } else if (value instanceof BigDecimal number) {
            json.writeNumber(number);
        } else {
            json.writeString(value.toString());
        }
    }

    /** From keys and values in turn. */
    static Map<String, Object> object(Object... entries) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) map.put((String) entries[i], entries[i + 1]);
        return map;
    }

    static List<BigDecimal> numbers(double[] values) {
        return Arrays.stream(values).mapToObj(BigDecimal::valueOf).toList();
    }

    /** A rate below 1, rounded up to so many digits of its gap to 1. */
    static BigDecimal rate(BigDecimal bound, int digits) {
        BigDecimal gap = BigDecimal.ONE.subtract(bound).round(new MathContext(digits, RoundingMode.FLOOR));
        return BigDecimal.ONE.subtract(gap).stripTrailingZeros();
    }

    static BigDecimal constant(BigDecimal bound) {
        return bound.round(new MathContext(3, RoundingMode.CEILING));
    }
}
