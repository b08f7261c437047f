package org.mixrate.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Times work in this process, in milliseconds a call. */
final class Clock {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** The process's CPU clock ticks every 10 ms, so calls are repeated for this long. */
    private static final long BATCH_NANOS = 500_000_000;

    private static final int WARMING_BATCHES = 8;

    /** Keeps the JIT from dropping work whose result is unused. */
    @SuppressWarnings("unused")
    private static volatile Object sink = "";

    private Clock() {}

    static void warm(Supplier<?> work) {
        for (int i = 0; i < WARMING_BATCHES; i++) wallMillis(work);
    }

    /** The CPU time of the whole process, so the collector and the compiler count. */
    static double cpuMillis(Supplier<?> work) {
        return millis(SYSTEM::getProcessCpuTime, work);
    }

    static double wallMillis(Supplier<?> work) {
        return millis(System::nanoTime, work);
    }

    private static double millis(LongSupplier nanos, Supplier<?> work) {
        long began = System.nanoTime();
        long start = nanos.getAsLong();
        int calls = 0;
        do {
            sink = work.get();
            calls++;
        } while (System.nanoTime() - began < BATCH_NANOS);
        return (nanos.getAsLong() - start) / 1e6 / calls;
    }
}
