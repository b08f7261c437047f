package org.mixrate.cli.server;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.output.Answer;

/** The methods of the protocol. Serves one thread. */
final class Methods {
    private final Backend backend;
    private final Connection connection;

    /** The answers whose pages may yet be asked for, by the ids of their requests. */
    private final Map<Json, Answer> kept = new HashMap<>();

    Methods(Backend backend, Connection connection) {
        this.backend = backend;
        this.connection = connection;
    }

    Object call(Json request, BooleanSupplier stopped) throws IOException {
        String method = request.get("method").word();
        Json params = request.get("params");
        return switch (method) {
            case "run" -> run(request.get("id"), params, stopped);
            case "commands" -> backend.commands().stream().map(this::describe).toList();
            case "page" -> page(params.get("id"));
            case "release" -> kept.remove(params.get("id")) != null;
            default -> throw new Fault(Fault.NO_SUCH_METHOD, "there is no method " + Names.quote(method));
        };
    }

    private Object run(Json id, Json params, BooleanSupplier stopped) throws IOException {
        Command command = backend.named(params.get("command").word());
        List<Flag> flags = backend.flags(command);
        Answer answer;
        try {
            Call call = new Call(command, flags, params);
            Arguments arguments = call.completed(backend.parse(command, call.words()), connection);
            answer = backend.answer(command, arguments, call.shown(), progress(id), stopped);
        } catch (InputException refusal) {
            throw new InputException(Keywords.reworded(String.valueOf(refusal.getMessage()), flags));
        }
        boolean keeps = params.get("keep").isTrue() && command.hasPictures();
        if (keeps) kept.put(id, answer);
        return Replies.of(answer, keeps);
    }

    private PrintWriter progress(Json id) {
        return new PrintWriter(new StringWriter() {
            @Override
            public void flush() {
                connection.tell("progress", Map.of("id", id, "text", toString().strip()));
                getBuffer().setLength(0);
            }
        });
    }

    private String page(Json id) throws IOException {
        Answer answer = kept.get(id);
        if (answer == null) throw id.malformed("that of a run with keep, which has not been released");
        return answer.page();
    }

    private Object describe(Command command) {
        List<Flag> all = backend.flags(command);
        List<Object> flags = new ArrayList<>();
        for (Flag flag : all)
            flags.add(Map.of("name", Keywords.of(flag.name()), "help", Keywords.reworded(flag.help(), all)));
        return Map.of("name", command.name(), "summary", command.summary(), "flags", flags);
    }
}
