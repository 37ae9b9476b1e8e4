package fmc.ingest.table;

import fmc.api.data.Dataset;
import fmc.config.binding.DataSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Weights that make each file count equally. No row is dropped, and the total weight stays as it was. */
public final class FileBalance {
    private FileBalance() {}

    /** The table with each file's weights scaled to the same sum, if the roles ask for that. */
    public static Table apply(Table table, DataSettings.Roles roles) {
        String column = table.fileColumn();
        if (column == null || !Objects.requireNonNullElse(roles.balance(), false)) {
            return table;
        }
        List<String> files = table.files();
        double[] totals = table.rows().sum(files.size(), (sums, block) -> {
            int[] origins = Table.origins(block, column, files);
            for (int r = 0; r < origins.length; r++) {
                sums[origins[r]] += block.weight(r);
            }
        });
        double each = Arrays.stream(totals).filter(total -> total > 0).average().orElse(0);
        double[] factors =
                Arrays.stream(totals).map(total -> total > 0 ? each / total : 0).toArray();
        Dataset rows = table.rows().view(table.rows().columns(), block -> {
            int[] origins = Table.origins(block, column, files);
            double[] weights = new double[origins.length];
            Arrays.setAll(weights, r -> block.weight(r) * factors[origins[r]]);
            return block.withWeights(weights);
        });
        return new Table(rows, table.layout(), files, column, table.notes());
    }
}
