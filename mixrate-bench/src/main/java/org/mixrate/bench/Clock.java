package org.mixrate.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Times work in this process, in milliseconds a call. */
public final class Clock {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** The process's CPU clock ticks every 10 ms, so calls are repeated for this long. */
    private static final Duration CPU_BATCH = Duration.ofMillis(300);

    private static final Duration WALL_BATCH = Duration.ofMillis(100);
    private static final Duration WARMING = Duration.ofSeconds(4);
    private static final Duration BRIEF_WARMING = Duration.ofMillis(700);

    /** Keeps the JIT from dropping work whose result is unused. */
    @SuppressWarnings("unused")
    private static volatile Object sink = "";

    private Clock() {}

    static void warm(Supplier<?> work) {
        millis(System::nanoTime, WARMING, work);
    }

    /** For work that shares most of its code with work that is warm already. */
    public static void warmBriefly(Supplier<?> work) {
        millis(System::nanoTime, BRIEF_WARMING, work);
    }

    /** The CPU time of the whole process, so the collector and the compiler count. */
    static double cpuMillis(Supplier<?> work) {
        return millis(SYSTEM::getProcessCpuTime, CPU_BATCH, work);
    }

    public static double wallMillis(Supplier<?> work) {
        return millis(System::nanoTime, WALL_BATCH, work);
    }

    private static double millis(LongSupplier nanos, Duration batch, Supplier<?> work) {
        long began = System.nanoTime();
        long start = nanos.getAsLong();
        int calls = 0;
        do {
            sink = work.get();
            calls++;
        } while (System.nanoTime() - began < batch.toNanos());
        return (nanos.getAsLong() - start) / 1e6 / calls;
    }
}
