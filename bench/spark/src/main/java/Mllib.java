import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.mllib.clustering.KMeans;
import org.apache.spark.mllib.clustering.KMeansModel;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** One of MLlib's two solvers, on rows that it has cached. It prints a line as each epoch ends, and then its error. */
public final class Mllib {
    private Mllib() {}

    /** Takes the solver, "row" or "block", and the data's file. */
    public static void main(String[] arguments) throws IOException {
        String file = arguments[1];
        SparkConf conf = new SparkConf()
                .setMaster(Compare.MASTER)
                .setAppName("mllib")
                .setJars(new String[] {System.getenv("SPARK_HOME") + "/bench.jar"})
                .set("spark.executor.memory", Compare.MEGABYTES + "m")
                .set("spark.cores.max", "2")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "ERROR");
        try (JavaSparkContext context = new JavaSparkContext(conf)) {
            context.sc().addSparkListener(new SparkListener() {
                @Override
                public void onStageCompleted(SparkListenerStageCompleted event) {
                    // Both solvers end an epoch by collecting the new centres.
                    if (event.stageInfo().name().startsWith("collectAsMap at KMeans")) {
                        System.out.println("epoch");
                    }
                }
            });
            int share = Mixture.ROWS / Compare.PARTITIONS;
            JavaRDD<Vector> rows = context.parallelize(
                            IntStream.range(0, Compare.PARTITIONS).boxed().toList(), Compare.PARTITIONS)
                    .flatMap(part -> Mixture.read(Path.of(file), part * share, share).iterator())
                    .map(Vectors::dense);
            double cost = arguments[0].equals("row") ? byRows(rows, file) : byBlocks(rows);
            System.out.println("error " + cost / Mixture.ROWS);
        }
    }

    /** The cost before the last update. */
    private static double byRows(JavaRDD<Vector> rows, String file) throws IOException {
        Vector[] start = Mixture.read(Path.of(file), 0, Compare.CODES).stream()
                .map(Vectors::dense)
                .toArray(Vector[]::new);
        return new KMeans()
                .setK(Compare.CODES)
                .setInitialModel(new KMeansModel(start))
                .setMaxIterations(Compare.EPOCHS)
                .setEpsilon(0)
                .run(rows.persist(StorageLevel.MEMORY_ONLY()).rdd())
                .trainingCost();
    }

    /** This solver cannot be given a start, so it draws rows of its own. */
    private static double byBlocks(JavaRDD<Vector> rows) {
        StructType schema = new StructType().add("features", SQLDataTypes.VectorType());
        return new org.apache.spark.ml.clustering.KMeans()
                .setK(Compare.CODES)
                .setSolver("block")
                .setInitMode("random")
                .setMaxIter(Compare.EPOCHS)
                .setTol(0)
                .fit(SparkSession.builder()
                        .getOrCreate()
                        .createDataFrame(rows.map(row -> RowFactory.create(row.asML())), schema))
                .summary()
                .trainingCost();
    }
}
