package fmc.model;

import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.Batches;
import fmc.model.tables.SmallTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The columns that say which group a table's row is about: its branch if there are any, its number, and its name. */
record GroupColumns(BoundModel model) {
    private static final OutputColumn NAME = OutputColumn.text("clusterName");

    /** How many groups a branch has: clusters, or else reference vectors. */
    int count(int branch) {
        return model.codeLabels().hasClusters()
                ? model.codeLabels().clusterCount()
                : model.chain().state().codebooks().get(branch).rows();
    }

    List<OutputColumn> columns() {
        OutputColumn number = index(model.codeLabels().hasClusters() ? "cluster" : "code", this::count);
        return model.codeLabels().hasNames() ? List.of(number, NAME) : List.of(number);
    }

    /** Adds the cells of those columns. The group −1 is none. */
    BatchBuilder add(BatchBuilder batch, int group) {
        batch.integer(group);
        return model.codeLabels().hasNames() ? batch.text(model.codeLabels().name(group)) : batch;
    }

    /** A column that numbers things, of which each branch has so many. */
    OutputColumn index(String name, IntUnaryOperator count) {
        return OutputColumn.integer(name, branches().map(count).max().orElseThrow() - 1L);
    }

    private IntStream branches() {
        return IntStream.range(0, model.branches().size());
    }

    boolean isBranched() {
        return !model.branches().get(0).name().isEmpty();
    }

    /** Starts a row. */
    BatchBuilder start(BatchBuilder batch, int branch) {
        return isBranched() ? batch.text(model.branches().get(branch).name()) : batch;
    }

    /** {@code rows} counts a branch's rows, and {@code cells} adds them. */
    OutputTable table(List<OutputColumn> columns, IntUnaryOperator rows, ObjIntConsumer<BatchBuilder> cells) {
        List<OutputColumn> all = new ArrayList<>(isBranched() ? List.of(OutputColumn.text("branch")) : List.of());
        all.addAll(columns);
        BatchBuilder batch = new BatchBuilder(branches().map(rows).sum(), all.size());
        branches().forEach(b -> cells.accept(batch, b));
        return new SmallTable(Batches.distinct(all), batch.build());
    }
}
