package fmc.spark;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import fmc.spark.link.AddOn;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;

@Description("Keeps the rows on a Spark cluster, and runs each pass there. It needs the Spark add-on.")
public record Spark(
        @Param(
                value =
                        "The cluster, such as spark://host:7077 or local-cluster[2,1,1024]; under spark-submit, leave it out",
                otherwise = "null")
        @Nullable
        String master,

        @Param(
                value = "The most parts to cut the rows into; by default, one for each 64 MB, from 8 to 1024",
                otherwise = "null",
                min = 1,
                max = 100_000)
        @Nullable
        Integer partitions,

        @Param(
                value =
                        "What a study deals out to the executors: rows, whole runs, or (auto) runs if it has four or more on files of up to 128 MB in all",
                otherwise = "\"auto\"")
        Spread spread)
        implements Engine {
    private static final int FEWEST_RUNS = 4;
    private static final long MOST_BYTES = 128L << 20;

    public enum Spread {
        AUTO,
        ROWS,
        RUNS
    }

    @Override
    public Runner start(int threads) {
        return new Driver(
                AddOn.start(FrameworkUtil.getBundle(Spark.class).getBundleContext(), master), threads, partitions);
    }

    /** A master gets the rows, and can run code in this process. */
    @Override
    public void checkFenced() {
        if (master != null
                && !master.matches("local(-cluster)?(\\[.*])?")
                && !master.equals(System.getProperty("spark.master"))) {
            throw new InputException(
                    "master",
                    "is a cluster that this server was not started for; use fmc run, or, if you trust the cluster, start the server with JAVA_OPTS=-Dspark.master=MASTER");
        }
    }

    @Override
    public boolean spreads(int runs, long bytes) {
        return spread == Spread.RUNS || (spread == Spread.AUTO && runs >= FEWEST_RUNS && bytes <= MOST_BYTES);
    }

    @Component
    @Stage(kind = Kind.ENGINE, type = "spark")
    public static final class Provider implements StageProvider {}
}
