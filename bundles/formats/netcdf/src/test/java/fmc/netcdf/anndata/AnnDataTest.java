package fmc.netcdf.anndata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files come from make.py, which writes them with anndata. */
class AnnDataTest {
    private static final int ROWS = 1100;

    private static Sheet open(String file, String matrix) {
        return new AnnData(Path.of("src/test/resources/anndata", file + ".h5ad"), matrix).open(1);
    }

    private static Dataset read(Sheet sheet, int... texts) {
        int[] numbers = sheet.lists().get("X").stream().mapToInt(c -> c).toArray();
        return new Dataset(
                sheet.names().subList(0, numbers.length),
                Runner.serial().keep(sheet.feed(numbers, texts, sheet.names().indexOf("depth"))));
    }

    @ParameterizedTest
    @CsvSource({
        "cells, X, true",
        "cells, layers/columns, true",
        "cells, packed, false",
        "cells, raw/X, true",
        "plain, X, false"
    })
    void everyLayoutHasTheSameRows(String file, String matrix, boolean sparse) {
        Dataset rows = read(open(file, matrix));
        assertThat(rows.isSparse()).isEqualTo(sparse);
        assertThat(rows.columns()).containsExactly("ID1", "CD4", "class");
        assertThat(rows.rows()).isEqualTo(ROWS);
        for (int r = 0; r < ROWS; r++) {
            double[] row = new double[3];
            row[r % 3] = r % 7;
            assertThat(rows.row(r)).isEqualTo(row);
        }
    }

    @Test
    void obsGivesIdsLabelsAndWeights() {
        Sheet sheet = open("cells", "obsm/X_pca");
        assertThat(sheet.names()).containsExactly("X_pca.0", "X_pca.1", "obs_names", "kind", "depth", "age", "kept");
        assertThat(sheet.idColumn()).isEqualTo(2);
        Block last = read(sheet, 2, 3, 5, 6).blocks().get(1);
        assertThat(last.row(1)).containsExactly(1025, 0.5);
        assertThat(last.weight(1)).isEqualTo(0.25 * (1025 % 4));
        assertThat(last.texts().get("obs_names")).startsWith("c1024", "c1025");
        assertThat(last.texts().get("kind")).startsWith("T", "", "B");
        assertThat(last.texts().get("age")).startsWith("", "1");
        assertThat(last.texts().get("kept")).startsWith("1", "0");
    }

    @Test
    void onlyCategoriesAndTextMayBeTakenAsTheLabel() {
        Sheet sheet = open("cells", "X");
        assertThat(sheet.names().subList(3, 8))
                .filteredOn(name -> !sheet.isAuxiliary(sheet.names().indexOf(name)))
                .containsExactly("kind");
    }

    @Test
    void aMissingMatrixListsThoseThatAreThere() {
        assertThatThrownBy(() -> open("cells", "X_umap"))
                .hasMessageContainingAll("X_umap", "obsm/X_pca", "data.matrix");
        assertThatThrownBy(() -> new AnnData(Path.of("src/test/resources/classic.nc"), "X").open(1))
                .hasMessageContainingAll("classic.nc", "anndata");
    }
}
