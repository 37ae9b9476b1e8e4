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
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Weighs each column's share of the squared error, by multiplying its values by the weight's square root. Give weights or path.")
public record ColumnWeights(
        @Param(value = "One weight for all the columns, or one each", otherwise = "null", min = 0) @Nullable
        List<Double> weights,

        @Param(
                value = "A file with one row or one column of weights; a row under a header goes by name",
                otherwise = "null")
        @Nullable
        MatrixFile path,

        @Param(value = Fitted.COLUMNS, otherwise = "null") @Nullable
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
        boolean byName = columns == null
                && path != null
                && path.values().rows() == 1
                && !path.columns().isEmpty();
        int[] chosen = Fitted.chosen(
                byName
                        ? Objects.requireNonNull(path).columns().stream()
                                .map(Column::named)
                                .toList()
                        : columns,
                names);
        double[] each = path == null
                ? Fitted.each("weights", Objects.requireNonNull(weights), chosen.length)
                : Fitted.each(
                        "path", Arrays.stream(path.values().values()).boxed().toList(), chosen.length);
        double[] scale = new double[names.size()];
        Arrays.fill(scale, 1);
        for (int place = 0; place < chosen.length; place++) {
            scale[chosen[place]] = 1 / Math.sqrt(each[place]);
        }
        return new Affine(names, new double[scale.length], scale);
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "column-weights")
    public static final class Provider implements StageProvider {}
}
