package org.mixrate.cli.view;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.mixrate.result.Result;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** One JSON object on one line. Figures are not rounded, and are null where missing or infinite. */
public final class JsonView implements View {
    @Override
    public void write(Report report, Writer out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            write(report, json, JsonView::writeRows);
        } catch (JacksonIOException failure) {
            throw failure.getCause();
        }
        out.write('\n');
    }

    @Override
    public List<String> asides(Result result) {
        return List.of();
    }

    /** Writes the object, with another layout for its tables. */
    public static void write(Report report, JsonGenerator json, BiConsumer<Table<?>, JsonGenerator> tables) {
        write(new Fields().addAll(report.fields()).addEvidence(report.result()), json, tables);
    }

    public static void write(Value.Scalar cell, JsonGenerator json) {
        write(cell, json, JsonView::writeRows);
    }

    private static void write(Value value, JsonGenerator json, BiConsumer<Table<?>, JsonGenerator> tables) {
        if (value instanceof Value.Figure figure) {
            if (Double.isFinite(figure.value())) json.writeNumber(figure.value());
            else json.writeNull();
        } else if (value instanceof Value.Count count) {
            json.writeNumber(count.value());
        } else if (value instanceof Value.Truth truth) {
            json.writeBoolean(truth.value());
        } else if (value instanceof Value.Scalar words) {
            json.writeString(words.text());
        } else if (value instanceof Value.Code code) {
            json.writeString(code.reason().code().key());
        } else if (value instanceof Value.Series series) {
            json.writeStartArray();
            for (Value item : series.items()) write(item, json, tables);
            json.writeEndArray();
        } else if (value instanceof Fields fields) {
            json.writeStartObject();
            for (Map.Entry<String, Value> field : fields.values().entrySet()) {
                write(field.getValue(), json.writeName(field.getKey()), tables);
            }
            json.writeEndObject();
        } else {
            tables.accept((Table<?>) value, json);
        }
    }

    private static void writeRows(Table<?> table, JsonGenerator json) {
        json.writeStartArray();
        for (int row = 0; row < table.height(); row++) {
            json.writeStartObject();
            for (int column = 0; column < table.width(); column++) {
                write(table.cell(row, column), json.writeName(table.key(column)));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
