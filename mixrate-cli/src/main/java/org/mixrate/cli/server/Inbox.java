package org.mixrate.cli.server;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The messages from the client. A thread of its own reads them, so that a cancellation arrives during the work. While
 * the work calls back it reads for itself, since waking a second thread for each reply would cost as much as the reply.
 */
final class Inbox {
    /** The reading thread takes over again once no call has been made for so long. */
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final BufferedInputStream in;
    private final Consumer<Json> onRequest;
    private final Consumer<Fault> onFault;
    private final Runnable onFailure;
    private final Semaphore resumed = new Semaphore(0);
    /** Whoever reads the input holds this queue's lock. */
    private final Queue<Message> replies = new ArrayDeque<>();

    private volatile boolean calling;
    private volatile boolean called;
    private volatile boolean ended;

    Inbox(InputStream in, Consumer<Json> onRequest, Consumer<Fault> onFault, Runnable onFailure) {
        this.in = new BufferedInputStream(in, 1 << 18);
        this.onRequest = onRequest;
        this.onFault = onFault;
        this.onFailure = onFailure;
    }

    /** Returns when the input has ended. */
    void readAll() throws InterruptedException {
        while (!ended) {
            if (calling || called) {
                called = false;
                if (resumed.tryAcquire(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) called = false;
                continue;
            }
            synchronized (replies) {
                // A read that begins before a call is sent ends with its reply at the latest, and so frees the lock.
                if (!calling && !ended) readOne();
            }
        }
    }

    /** Sends a call and gives its reply; empty if the input ends first. For one thread at a time. */
    Optional<Message> reply(String id, Runnable send) {
        calling = true;
        try {
            send.run();
            synchronized (replies) {
                while (!(ended && replies.isEmpty())) {
                    Message reply = replies.poll();
                    if (reply == null) readOne();
                    else if (id.equals(reply.json().get("id").value())) return Optional.of(reply);
                }
                return Optional.empty();
            }
        } finally {
            called = true;
            calling = false;
        }
    }

    /** Ends any pause, once the work that called back is done. */
    void resume() {
        if (resumed.availablePermits() == 0) resumed.release();
    }

    private void readOne() {
        try {
            Optional<Message> message = Message.read(in);
            if (message.isEmpty()) ended = true;
            else if (message.get().isReply()) replies.add(message.get());
            else onRequest.accept(message.get().json());
        } catch (Fault fault) {
            onFault.accept(fault);
        } catch (IOException closed) {
            onFailure.run();
            ended = true;
        }
    }
}
