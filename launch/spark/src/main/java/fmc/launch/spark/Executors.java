package fmc.launch.spark;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** The executors that are alive. Spark makes this itself, so that it hears of the very first. */
public final class Executors extends SparkListener {
    private static final AtomicReference<Executors> LATEST = new AtomicReference<>();

    private final Map<String, Integer> cores = new TreeMap<>();
    private final Map<String, String> places = new HashMap<>();
    private int losses;
    private String lastLoss = "";

    public Executors() {
        LATEST.set(this);
    }

    static Executors ofLatestContext() {
        return Objects.requireNonNull(LATEST.get());
    }

    @Override
    public synchronized void onExecutorAdded(SparkListenerExecutorAdded event) {
        // The form in which Spark takes one executor as a preferred location.
        String place = "executor_" + event.executorInfo().executorHost() + "_" + event.executorId();
        places.put(event.executorId(), place);
        cores.put(place, event.executorInfo().totalCores());
    }

    @Override
    public synchronized void onExecutorRemoved(SparkListenerExecutorRemoved event) {
        String place = places.remove(event.executorId());
        if (place != null) {
            cores.remove(place);
            losses++;
            lastLoss = event.reason();
        }
    }

    /** Each one's cores, by its place. */
    synchronized Map<String, Integer> cores() {
        return new TreeMap<>(cores);
    }

    synchronized int slots() {
        return cores.values().stream().mapToInt(Integer::intValue).sum();
    }

    synchronized int losses() {
        return losses;
    }

    synchronized String lastLoss() {
        return lastLoss;
    }
}
