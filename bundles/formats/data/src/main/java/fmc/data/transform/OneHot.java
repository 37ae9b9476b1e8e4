package fmc.data.transform;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.ColumnNames;
import fmc.formats.sheet.DistinctWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Adds a column of 0s and 1s, named column=value, for each value of some columns of text. A missing or new value is missing in all of them.")
public record OneHot(
        @Param("The names of the columns") List<String> columns,

        @Param(value = "The most values that a column may have", otherwise = "1000", min = 1, max = 100_000)
        int limit,

        @Param(
                value = "The words that stand for no value, as an empty cell does; left out, NA and the like",
                otherwise = "null")
        @Nullable
        List<String> missing)
        implements Transform {
    public OneHot {
        if (columns.isEmpty() || new HashSet<>(columns).size() < columns.size()) {
            throw new InputException("columns", "name at least one column, and each once");
        }
    }

    @Override
    public List<String> texts() {
        return columns;
    }

    @Override
    public Learned fit(Dataset data) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String column : columns) {
            Set<String> seen = DistinctWords.of(
                    data,
                    limit,
                    block -> Arrays.stream(cells(block, column))
                            .filter(cell -> !isMissing(cell))
                            .map(Cells::category));
            if (seen.size() > limit) {
                throw new InputException(
                        "columns",
                        Cells.show(column) + " has more than " + limit + " values; leave it out, or raise \"limit\"");
            }
            values.put(column, seen.stream().sorted().toList());
        }
        return new Learned(Map.of(), values);
    }

    private boolean isMissing(String cell) {
        return missing == null ? Cells.isMissing(cell) : cell.isEmpty() || missing.contains(cell);
    }

    private static String[] cells(Block block, String column) {
        String[] cells = block.texts().get(column);
        if (cells == null) {
            throw new InputException(
                    "columns", "there is no column " + Cells.show(column) + "; name one of the data's");
        }
        return cells;
    }

    @Override
    public Mapping mapping(List<String> numeric, Learned learned) {
        List<String> names = new ArrayList<>(numeric);
        List<Group> groups = new ArrayList<>();
        for (String column : columns) {
            List<String> values = learned.words().get(column);
            if (values == null) {
                throw FittedStateChecks.damaged(column);
            }
            Group group = new Group(column, names.size(), names.size() + values.size(), new HashMap<>());
            for (String value : values) {
                group.places.put(value, names.size());
                names.add(column + "=" + value);
            }
            groups.add(group);
        }
        return new Indicators(ColumnNames.distinct(names), groups);
    }

    /** The columns that one column of text becomes. */
    private record Group(String column, int from, int to, Map<String, Integer> places) {}

    private record Indicators(List<String> columns, List<Group> groups) implements Mapping {
        @Override
        public Block apply(Block block) {
            Matrix values = new Matrix(block.rows(), columns.size());
            double[] row = new double[columns.size()];
            for (int r = 0; r < block.rows(); r++) {
                block.row(r, row);
                for (Group group : groups) {
                    Integer place = group.places.get(Cells.category(cells(block, group.column)[r]));
                    Arrays.fill(row, group.from, group.to, place == null ? Double.NaN : 0);
                    if (place != null) {
                        row[place] = 1;
                    }
                }
                values.setRow(r, row);
            }
            return block.withValues(row.length, values.values());
        }

        @Override
        public Optional<UnaryOperator<double[]>> inverse() {
            return Optional.empty();
        }
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "one-hot")
    public static final class Provider implements StageProvider {}
}
