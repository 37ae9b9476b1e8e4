package fmc.conformance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects findings, and holds the checks that every kind shares. */
final class Checks {
    private static final int THREADS = 4;

    /** How long the threads go on calling a stage; they must overlap for a shared buffer to show. */
    private static final long OVERLAP_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    private final List<Report.Finding> findings = new ArrayList<>();

    /** Runs an interface's checks, if the stage implements it. */
    <T> void as(Object stage, Class<T> type, BiConsumer<Checks, T> checks) {
        if (type.isInstance(stage)) {
            String fault = faultOf(() -> checks.accept(this, type.cast(stage)));
            if (fault != null) {
                findings.add(new Report.Finding("can be tried as " + type.getSimpleName(), fault));
            }
        }
    }

    /** Records whether a check runs without throwing. */
    boolean that(String promise, Runnable check) {
        String fault = faultOf(check);
        findings.add(new Report.Finding(promise, fault));
        return fault == null;
    }

    /** Checks that some results of the stage are finite, and the same whenever and wherever they are asked for. */
    void finiteAndRepeatable(String what, Supplier<double[]> results) {
        if (that(what + " are finite", () -> Expect.finite(results.get()))) {
            repeatable(what, () -> Arrays.stream(results.get()).boxed().toList());
        }
    }

    /** The same for results that are compared by {@code equals}. */
    void repeatable(String what, Supplier<?> results) {
        Object first = results.get();
        Runnable again = () -> Expect.that(first.equals(results.get()), "the same call gave another result");
        if (that(what + " are repeatable", again)) {
            that(what + " agree between threads", () -> sideBySide(again));
        }
    }

    Report report() {
        if (findings.isEmpty()) {
            findings.add(new Report.Finding("is a stage", "it implements the interface of no kind"));
        }
        return new Report(List.copyOf(findings));
    }

    private static void sideBySide(Runnable check) {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        Callable<@Nullable String> worker = () -> {
            start.await();
            long began = System.nanoTime();
            String fault;
            do {
                fault = faultOf(check);
            } while (fault == null && System.nanoTime() - began < OVERLAP_NANOS);
            return fault;
        };
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<@Nullable String> fault : pool.invokeAll(Collections.nCopies(THREADS, worker))) {
                Expect.that(fault.get() == null, fault.get() + "; keep no state that changes");
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            pool.shutdownNow();
        }
    }

    private static @Nullable String faultOf(Runnable check) {
        try {
            check.run();
            return null;
        } catch (AssertionError e) {
            return String.valueOf(e.getMessage());
        } catch (RuntimeException | Error e) {
            return "threw " + e;
        }
    }
}
