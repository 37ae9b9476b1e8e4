package fmc.model.labels;

import fmc.api.Matrix;
import fmc.api.codes.CodeStatistics;
import fmc.model.files.ModelArchive;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps {@link CodeStatistics} as arrays in a model's file. */
public final class StatisticsArrays {
    private static final String FOLDER = "statistics/";

    private StatisticsArrays() {}

    public static void put(CodeStatistics statistics, ModelArchive archive) {
        archive.put(
                FOLDER + "sizes",
                Matrix.of(statistics.counts(), statistics.weights()).transpose());
        if (statistics.hasSpread()) {
            archive.put(FOLDER + "means", statistics.means());
            archive.put(FOLDER + "variances", statistics.variances());
        }
        if (statistics.borders().rows() > 0) {
            archive.put(FOLDER + "borders", statistics.borders());
        }
    }

    /** Null if the file has none. */
    public static @Nullable CodeStatistics read(ModelArchive archive) {
        Map<String, Matrix> arrays = archive.under(FOLDER);
        if (arrays.isEmpty()) {
            return null;
        }
        Matrix sizes = archive.array(FOLDER + "sizes").transpose();
        CodeStatistics bare = CodeStatistics.ofSizes(sizes.row(0), sizes.row(1));
        return new CodeStatistics(
                bare.counts(),
                bare.weights(),
                arrays.getOrDefault("means", bare.means()),
                arrays.getOrDefault("variances", bare.variances()),
                arrays.getOrDefault("borders", bare.borders()));
    }
}
