package org.mixrate.cli.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Answers a client's requests, one at a time and in order. Long work reports its progress, and so finds out when the
 * client has died.
 */
public final class Server {
    /** Cancelled work that has not asked whether to stop by then has no partial answer to wait for. */
    private static final long PATIENCE_MILLIS = 500;

    private static final Json NO_ID = new Json("id", null);

    private final Inbox inbox;
    private final Connection connection;
    private final Methods methods;
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final ExecutorService worker = Executors.newSingleThreadExecutor(this::daemon);
    private final Set<Job> open = ConcurrentHashMap.newKeySet();

    /** Why the serving ended. Work may still be running, and only the end of the process stops it. */
    public enum Ending {
        INPUT_ENDED,
        READER_LEFT,
        INTERRUPTED,
        FAILED
    }

    public Server(Backend backend, InputStream in, OutputStream out) {
        Runnable onLeft = () -> ending.complete(Ending.READER_LEFT);
        inbox = new Inbox(in, this::receive, this::refuse, onLeft);
        connection = new Connection(inbox, out, onLeft);
        methods = new Methods(backend, connection);
    }

    public Ending run() {
        daemon(this::read).start();
        return ending.join();
    }

    private Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "server");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> {
            refuse(Fault.of(failure));
            ending.complete(Ending.FAILED);
        });
        return thread;
    }

    private void read() {
        try {
            inbox.readAll();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        worker.execute(() -> ending.complete(Ending.INPUT_ENDED));
        worker.shutdown();
    }

    private void refuse(Fault fault) {
        connection.refuse(NO_ID, fault);
    }

    private void receive(Json message) {
        if (!message.has("method")) {
            throw new Fault(Fault.NOT_A_REQUEST, "a message must be an object with a method, a result or an error");
        } else if (message.get("method").word().equals("cancel")) {
            Json id = message.get("params").get("id");
            open.stream().filter(job -> job.id.equals(id)).forEach(Job::cancel);
        } else {
            Job job = new Job(message);
            open.add(job);
            worker.execute(job);
        }
    }

    /** One request, from its arrival to its answer. */
    private final class Job implements Runnable {
        private final Json request;
        private final Json id;
        private volatile boolean started;
        private volatile boolean cancelled;
        private volatile boolean stoppable;

        Job(Json request) {
            this.request = request;
            id = request.get("id");
        }

        @Override
        public void run() {
            started = true;
            try {
                if (cancelled) throw interruption();
                Object result = methods.call(request, this::isStopped);
                if (request.has("id")) connection.answer(id, result);
            } catch (IOException | RuntimeException | VirtualMachineError failure) {
                if (request.has("id")) connection.refuse(id, Fault.of(failure));
            } finally {
                open.remove(this);
                inbox.resume();
            }
        }

        private boolean isStopped() {
            if (!stoppable) stoppable = true;
            return cancelled;
        }

        void cancel() {
            cancelled = true;
            if (started)
                CompletableFuture.delayedExecutor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(this::abandon);
        }

        private void abandon() {
            if (stoppable || !open.contains(this)) return;
            connection.refuse(id, interruption());
            ending.complete(Ending.INTERRUPTED);
        }

        private Fault interruption() {
            return new Fault(Fault.INTERRUPTED, "interrupted, with no answer");
        }
    }
}
