package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.compute.stats.WeightedSampler;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("A mixture of round Gaussians. Each row's label is the index of its component.")
public record Mixture(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = "The centre of each component", otherwise = "[[-2, 0], [2, 0]]")
        Matrix means,

        @Param(value = "The standard deviation: one for all components, or one each", otherwise = "1", min = 0)
        List<Double> sigma,

        @Param(
                value = "How often each component is drawn, in proportion; equal if left out",
                otherwise = "null",
                above = 0)
        @Nullable
        List<Double> shares)
        implements Source {
    public Mixture {
        if (means.values().length == 0) {
            throw new InputException("means", "is empty; give a row for each component");
        }
        if (sigma.size() != 1 && sigma.size() != means.rows()) {
            throw new InputException("sigma", "give one value, or one for each of the " + means.rows() + " means");
        }
        if (shares != null && shares.size() != means.rows()) {
            throw new InputException("shares", "give one value for each of the " + means.rows() + " means");
        }
    }

    @Override
    public Sheet open(long seed) {
        double[] weights = new double[means.rows()];
        Arrays.setAll(weights, k -> shares == null ? 1 : shares.get(k));
        WeightedSampler components = new WeightedSampler(weights);
        int width = means.columns();

        return new Generated(
                rows, SheetColumns.numbers(width).and("component", ColumnRole.LABEL), seed, (index, random, row) -> {
                    int k = components.next(random);
                    for (int c = 0; c < width; c++) {
                        row[c] = means.get(k, c) + sigma.get(sigma.size() == 1 ? 0 : k) * Generated.gaussian(random);
                    }
                    row[width] = k;
                });
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "mixture")
    public static final class Provider implements StageProvider {}
}
