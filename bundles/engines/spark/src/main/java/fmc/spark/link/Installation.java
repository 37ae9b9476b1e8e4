package fmc.spark.link;

import fmc.api.InputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Where the add-on and Spark are.
 *
 * @param home fmc's own folder
 * @param spark the folder that holds Spark's folder of jars
 */
record Installation(Path home, Path jar, Path spark) {
    /** SPARK_HOME comes before the jars that the add-on brought, since a driver must match its cluster. */
    static Installation in(Path home) {
        Path own = home.resolve("spark");
        Path jar = own.resolve("fmc-spark.jar");
        String named = System.getenv("SPARK_HOME");
        boolean bundled = named == null || named.isEmpty();
        Path spark = bundled ? own : Path.of(Objects.requireNonNull(named)).toAbsolutePath();
        if (!Files.isRegularFile(jar) || (bundled && !Files.isDirectory(own.resolve("jars")))) {
            throw new InputException("Spark needs an add-on, which is not here yet; add it with: " + command(home));
        }
        if (!Files.isDirectory(spark.resolve("jars"))) {
            throw new InputException("SPARK_HOME is " + spark
                    + ", which has no folder jars; point it at Spark 4, or unset it to use the add-on's own");
        }
        return new Installation(home, jar, spark);
    }

    private static String command(Path home) {
        Path checkout = home.resolve("../../..").normalize();
        return home.endsWith("launch/target/fmc") && Files.isRegularFile(checkout.resolve("launch/spark/pom.xml"))
                ? "mvn -q -f " + quoted(checkout.resolve("pom.xml")) + " -Pspark -Dquick -DskipTests package"
                : "mvn -q -f " + quoted(home.resolve("spark/pom.xml")) + " package";
    }

    private static String quoted(Path path) {
        String text = path.toString();
        return text.matches("[\\w/.:@+-]+")
                ? text
                : File.separatorChar == '\\' ? '"' + text + '"' : "'" + text.replace("'", "'\\''") + "'";
    }
}
