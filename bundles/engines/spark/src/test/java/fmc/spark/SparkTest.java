package fmc.spark;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Engine;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SparkTest {
    private static Engine at(String master) {
        return new Spark(master, null, Spark.Spread.AUTO);
    }

    @Test
    void behindAFenceOnlyTheUserChoosesACluster() {
        Engine cluster = at("spark://127.0.0.1:7077");
        assertThatThrownBy(cluster::checkFenced).isInstanceOf(InputException.class);
        System.setProperty("spark.master", "spark://127.0.0.1:7077");
        try {
            Stream.of(cluster, at(null), at("local"), at("local[*]"), at("local-cluster[2,1,1024]"))
                    .forEach(engine -> assertThatCode(engine::checkFenced).doesNotThrowAnyException());
            assertThatThrownBy(at("yarn")::checkFenced).hasMessageContaining("-Dspark.master");
        } finally {
            System.clearProperty("spark.master");
        }
    }
}
