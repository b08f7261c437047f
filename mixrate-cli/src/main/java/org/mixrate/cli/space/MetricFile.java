package org.mixrate.cli.space;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Shell;
import org.mixrate.math.DoubleList;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads a mass from CmdStan's metric JSON, or from the JSON of one of mixrate's own answers. */
final class MetricFile {
    private static final String SHAPE = "inv_metric must be a list of numbers, or a list of rows of numbers";

    private MetricFile() {}

    static Mass.Given read(String name) {
        if (FileName.isJson(name)) return parse("the JSON", name.getBytes(StandardCharsets.UTF_8));
        byte[] bytes;
        try {
            Path path = FileName.read(name);
            if (!Files.isRegularFile(path)) {
                throw new InputException(
                        "choose dense, diagonal or identity, or name a metric JSON file; there is no file "
                                + Shell.quote(name));
            }
            bytes = Files.readAllBytes(path);
        } catch (IOException failure) {
            throw new InputException(Shell.quote(name) + " cannot be read; check its name and permissions");
        }
        return parse(name, bytes);
    }

    private static Mass.Given parse(String name, byte[] bytes) {
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), bytes)) {
            return find(json);
        } catch (JacksonException broken) {
            String place = broken.getLocation() == null
                    ? ""
                    : ", line " + broken.getLocation().getLineNr() + ", column "
                            + broken.getLocation().getColumnNr();
            throw new InputException(
                    name + place + ": this is not valid JSON; write it as in {\"inv_metric\": [1, 0.5]}");
        } catch (InputException refusal) {
            throw new InputException(name + ": " + refusal.getMessage());
        }
    }

    private static Mass.Given find(JsonParser json) {
        Mass.Given found = null;
        if (json.nextToken() == JsonToken.START_OBJECT) {
            while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                boolean wanted = json.currentName().equals("inv_metric")
                        || json.currentName().equals("inverseMetric");
                json.nextToken();
                if (wanted && found != null) throw new InputException("the inverse metric is given twice; keep one");
                if (wanted) found = mass(json);
                else json.skipChildren();
            }
        }
        if (found == null)
            throw new InputException("there is no key inv_metric; write the file as in {\"inv_metric\": [1, 0.5]}");
        return found;
    }

    private static Mass.Given mass(JsonParser json) {
        // R writes a list of one number as the number.
        if (json.currentToken().isNumeric()) return Mass.ofInverse(new double[] {json.getDoubleValue()});
        if (json.currentToken() != JsonToken.START_ARRAY) throw new InputException(SHAPE);
        if (json.nextToken() != JsonToken.START_ARRAY) return Mass.ofInverse(numbers(json));
        List<double[]> rows = new ArrayList<>();
        while (json.currentToken() == JsonToken.START_ARRAY) {
            json.nextToken();
            rows.add(numbers(json));
            json.nextToken();
        }
        if (json.currentToken() != JsonToken.END_ARRAY) throw new InputException(SHAPE);
        return Mass.ofInverse(rows.toArray(new double[0][]));
    }

    /** From the present token to the end of its list. */
    private static double[] numbers(JsonParser json) {
        DoubleList numbers = new DoubleList();
        for (; json.currentToken() != JsonToken.END_ARRAY; json.nextToken()) {
            if (!json.currentToken().isNumeric())
                throw new InputException(
                        SHAPE + "; see line " + json.currentLocation().getLineNr());
            numbers.add(json.getDoubleValue());
        }
        return numbers.toArray();
    }
}
