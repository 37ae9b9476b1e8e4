package fmc.data.transform;

import fmc.api.Column;
import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Weighs each column's share of the squared error, by multiplying its values by the weight's square root. Give weights or path.")
public record ColumnWeights(
        @Param(value = "One weight for all the columns, or one each", otherwise = "null", min = 0) @Nullable
        List<Double> weights,

        @Param(
                value = "A file with one row or one column of weights; those under a header or beside names go by name",
                otherwise = "null")
        @Nullable
        MatrixFile path,

        @Param(value = FittedStateChecks.COLUMNS, otherwise = "null") @Nullable
        List<Column> columns)
        implements Transform {
    public ColumnWeights {
        if ((weights == null) == (path == null)) {
            throw new InputException("give the weights either as \"weights\" or as \"path\"");
        }
        if (path != null
                && (Math.min(path.values().rows(), path.values().columns()) != 1
                        || !Arrays.stream(path.values().values()).allMatch(weight -> weight >= 0))) {
            throw new InputException("path", "must hold one row or one column of weights, none negative or missing");
        }
    }

    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        List<String> keys = keys();
        int[] chosen = FittedStateChecks.chosen(
                columns == null && !keys.isEmpty()
                        ? keys.stream().map(Column::named).toList()
                        : columns,
                names);
        List<Double> given = path == null
                ? Objects.requireNonNull(weights)
                : Arrays.stream(path.values().values()).boxed().toList();
        double[] each = columns == null || keys.isEmpty()
                ? FittedStateChecks.each(path == null ? "weights" : "path", given, chosen.length)
                : InputException.under(
                        "path",
                        () -> Arrays.stream(chosen)
                                .mapToDouble(c ->
                                        given.get(Column.named(names.get(c)).in(keys)))
                                .toArray());
        double[] scale = new double[names.size()];
        Arrays.fill(scale, 1);
        for (int place = 0; place < chosen.length; place++) {
            scale[chosen[place]] = 1 / Math.sqrt(each[place]);
        }
        return new Affine(names, new double[scale.length], scale);
    }

    /** The names that the file gives its weights, if any. Row numbers from 0 or 1 are no names. */
    private List<String> keys() {
        if (path == null) {
            return List.of();
        }
        List<String> rows = path.rows();
        int first = rows.contains("0") ? 0 : 1;
        boolean numbered =
                IntStream.range(0, rows.size()).allMatch(r -> rows.get(r).equals(Integer.toString(first + r)));
        return !numbered ? rows : path.values().rows() == 1 ? path.columns() : List.of();
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "column-weights")
    public static final class Provider implements StageProvider {}
}
