package fmc.model;

import fmc.api.InputException;
import fmc.api.chain.Branch;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.output.OutputColumn;
import fmc.api.train.CheapestCodes;
import fmc.model.tables.BatchBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The columns of {@code fmc encode --top}: {@code code1}, {@code cost1}, {@code probability1}, {@code code2} and so on. */
final class TopColumns {
    private final BoundModel model;
    private final Dataset rows;
    private final int count;
    private final boolean withCosts;
    private final List<OutputColumn> columns = new ArrayList<>();

    /** For a count of 0 there are no columns. */
    TopColumns(BoundModel model, Dataset rows, int count, boolean withCosts) {
        this.model = model;
        this.rows = rows;
        this.count = count;
        this.withCosts = withCosts;
        // Ranking no rows shows which branches are ranked together, and how many ranks they have.
        List<CheapestCodes> layout = count == 0 ? List.of() : find(rows.store().sample(), 0, 0);
        int most = layout.stream().mapToInt(own -> own.costs().length).max().orElse(0);
        if (most < count) {
            throw new InputException(
                    "--top", "asks for " + count + " codes, but the model has " + most + "; ask for at most that many");
        }
        layout.forEach(this::addColumns);
    }

    private void addColumns(CheapestCodes layout) {
        List<Branch> branches =
                IntStream.of(layout.branches()).mapToObj(model.branches()::get).toList();
        UnaryOperator<String> qualify = branches.size() == 1 ? branches.get(0)::qualify : name -> name;
        for (int rank = 1; rank <= layout.costs().length; rank++) {
            for (Branch branch : branches) {
                columns.add(OutputColumn.integer(
                        branch.qualify("code" + rank), branch.lattice().size() - 1L));
            }
            if (withCosts) {
                columns.add(OutputColumn.real(qualify.apply("cost" + rank)));
            }
            if (withCosts && layout.probabilities().length > 0) {
                columns.add(OutputColumn.real(qualify.apply("probability" + rank)));
            }
        }
    }

    List<OutputColumn> columns() {
        return columns;
    }

    /** The cheapest codes of a transformed block's rows, from one up to another. */
    List<CheapestCodes> find(Block block, int from, int to) {
        return count == 0 ? List.of() : model.chain().cheapest(rows, block.slice(from, to), count);
    }

    /** Adds the cells of one of those rows. */
    void add(List<CheapestCodes> found, int row, BatchBuilder batch) {
        for (CheapestCodes own : found) {
            for (int rank = 0; rank < own.costs().length; rank++) {
                for (int[] branch : own.codes()[rank]) {
                    batch.integer(branch[row]);
                }
                if (withCosts) {
                    batch.number(own.costs()[rank][row]);
                }
                if (withCosts && own.probabilities().length > 0) {
                    batch.number(own.probabilities()[rank][row]);
                }
            }
        }
    }
}
