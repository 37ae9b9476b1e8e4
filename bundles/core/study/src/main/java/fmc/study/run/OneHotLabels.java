package fmc.study.run;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import fmc.formats.sheet.ColumnNames;
import fmc.model.labels.ClassLabels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Supervision: the label joins the training rows as one more column per class, and is taken off the codebook afterwards.
 * A row is thus encoded as if those columns were missing, and its prediction never sees its own label.
 *
 * @param height the value that marks a row's class
 */
record OneHotLabels(ClassLabels classes, double height) {
    /** Scales the class columns so that they hold this share of the total variance. */
    static OneHotLabels of(ClassLabels classes, double share, Dataset rows) {
        ColumnStatistics plain = ColumnStatistics.of(new OneHotLabels(classes, 1).joinedTo(rows));
        double data = Arrays.stream(plain.variance(), 0, rows.width()).sum();
        double labels = Arrays.stream(plain.variance(), rows.width(), plain.variance().length)
                .sum();
        return new OneHotLabels(classes, data > 0 && labels > 0 ? Math.sqrt(share / (1 - share) * data / labels) : 1);
    }

    /** Adds the class columns to the rows. They are missing in a row that has no label. */
    Dataset joinedTo(Dataset rows) {
        int width = rows.width() + classes.names().size();
        List<String> columns = new ArrayList<>(rows.columns());
        classes.names().forEach(name -> columns.add("label=" + name));
        return rows.derived(ColumnNames.distinct(columns), block -> {
            Matrix joined = new Matrix(block.rows(), width);
            int[] labels = classes.in(block);
            for (int r = 0; r < block.rows(); r++) {
                double[] row = block.row(r, new double[width]);
                if (labels[r] < 0) {
                    Arrays.fill(row, block.width(), width, Double.NaN);
                } else {
                    row[block.width() + labels[r]] = height;
                }
                joined.setRow(r, row);
            }
            return block.withValues(width, joined.values());
        });
    }

    /** Adds the class columns to initial vectors, with every class equally likely. */
    Matrix joinedTo(Matrix vectors) {
        Matrix joined =
                new Matrix(vectors.rows(), vectors.columns() + classes.names().size());
        Arrays.fill(joined.values(), height / classes.names().size());
        for (int r = 0; r < vectors.rows(); r++) {
            System.arraycopy(vectors.row(r), 0, joined.values(), r * joined.columns(), vectors.columns());
        }
        return joined;
    }

    /** A trained codebook without the layer. */
    Matrix data(Matrix codebook) {
        return slice(codebook, 0, codebook.columns() - classes.names().size());
    }

    /** Each code's vote for each class, from a trained codebook's class columns. */
    Matrix votes(Matrix codebook) {
        Matrix votes = slice(codebook, codebook.columns() - classes.names().size(), codebook.columns());
        Arrays.setAll(votes.values(), i -> Math.max(0, votes.values()[i]));
        return votes;
    }

    private static Matrix slice(Matrix matrix, int from, int to) {
        return Matrix.byRow(matrix.rows(), r -> Arrays.copyOfRange(matrix.row(r), from, to));
    }
}
