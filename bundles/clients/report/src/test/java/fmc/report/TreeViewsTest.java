package fmc.report;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import org.junit.jupiter.api.Test;

class TreeViewsTest {
    @Test
    void eachCodeJoinsTheNearestOneInTheTreeAndUnlistedCodesStayOut() {
        Matrix codebook = new Matrix(5, 2, new double[] {0, 0, 10, 0, 1, 0, 3, 4, 3, 6});

        assertThat(TreeViews.spanningTree(codebook, new int[] {0, 1, 3, 4}))
                .hasToString("{\"codes\":[0,3,4,1],\"parents\":[0,0,1,1],\"lengths\":[0,5,2," + (float) Math.sqrt(65)
                        + "]}");
    }
}
