package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.chain.Axis;
import fmc.api.chain.Branch;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.Tuples;
import fmc.api.train.State;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The encoder's table, the annealing splits and the coupled neighbourhoods. */
final class TheoryViews {
    private static final int MOST_TABLE_ROWS = 300;
    private static final int MOST_TABLE_CODES = 128;
    private static final int MOST_NEIGHBOURS = 1024;

    private TheoryViews() {}

    static void add(ChartInput input, int branches, JsonObject views) {
        Matrix table = input.chain().state().learned().get(State.TABLE);
        if (table != null && table.columns() <= MOST_TABLE_CODES) {
            views.add("table", table(input, table));
        }
        if (input.training().annealingSteps().size() > 1) {
            views.add("annealing", annealing(input.training().annealingSteps()));
        }
        if (!input.isLive()
                && input.codebooks().size() > 1
                && input.chain().pipeline().isCoupled()) {
            JsonArray all = new JsonArray();
            IntStream.range(0, branches)
                    .filter(b -> input.codebooks().get(b).vectors().rows() <= MOST_NEIGHBOURS)
                    .forEach(b -> all.add(neighbourhoods(input, b)));
            views.add("neighbourhoods", all);
        }
    }

    private static JsonObject table(ChartInput input, Matrix table) {
        int[] rows = ChartJson.evenlySpaced(table.rows(), MOST_TABLE_ROWS);
        JsonArray values = new JsonArray();
        for (int row : rows) {
            values.add(probabilities(table.row(row)));
        }
        JsonObject json = new JsonObject();
        json.addProperty("count", table.rows());
        json.add("rows", ChartJson.whole(rows));
        json.add("values", values);
        if (input.rows() != null && !input.isLive()) {
            json.add("blocks", ChartJson.whole(input.chain().blocks(input.rows().transformed())));
        }
        return json;
    }

    private static JsonArray probabilities(double[] exact) {
        return ChartJson.rounded(
                Arrays.stream(exact).map(p -> Math.rint(p * 1e4) / 1e4).toArray());
    }

    private static JsonObject annealing(List<ChartInput.AnnealingStep> annealingSteps) {

        JsonArray places = new JsonArray();
        annealingSteps.forEach(step -> places.add(ChartJson.rounded(step.positions())));
        JsonObject json = new JsonObject();
        json.addProperty("parameter", annealingSteps.get(0).parameter());
        json.add(
                "values",
                ChartJson.exact(annealingSteps.stream()
                        .mapToDouble(ChartInput.AnnealingStep::value)
                        .toArray()));
        json.add("places", places);
        return json;
    }

    /** P(j|k) in one branch, for a fixed code of its own, as the next branch's code moves. */
    private static JsonObject neighbourhoods(ChartInput input, int branch) {
        List<Branch> branches = input.chain().pipeline().branches();
        int partner = (branch + 1) % branches.size();
        int[] codes =
                branches.stream().mapToInt(b -> offCentreCode(b.lattice())).toArray();
        boolean flat = input.codebooks().get(branch).lattice().coordinates().size() < 2;
        int[] partners = ChartJson.evenlySpaced(branches.get(partner).lattice().size(), flat ? 64 : 3);
        JsonArray values = new JsonArray();
        for (int code : partners) {
            codes[partner] = code;
            values.add(probabilities(input.chain().neighbourhood(branch, codes)));
        }
        JsonObject json = new JsonObject();
        json.addProperty("branch", branch);
        json.addProperty("code", codes[branch]);
        json.addProperty("partner", branches.get(partner).name());
        json.add("partners", ChartJson.whole(partners));
        json.add("values", values);
        return json;
    }

    /** A code a third of the way along each axis: clear of the border, and not at a centre of symmetry. */
    private static int offCentreCode(Lattice lattice) {
        int[] sizes = lattice instanceof RegularLattice regular
                ? regular.axes().stream().mapToInt(Axis::size).toArray()
                : new int[] {lattice.size()};
        return new Tuples(sizes)
                .index(Arrays.stream(sizes).map(size -> size / 3).toArray());
    }
}
