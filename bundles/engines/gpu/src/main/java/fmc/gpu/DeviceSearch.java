package fmc.gpu;

import fmc.api.data.Block;
import fmc.compute.search.provider.ScoreTable;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.RunningSums;
import java.util.List;
import java.util.Optional;

/** One codebook's search. The device ranks every code in float32, and {@link Winners} settles the rows that this leaves in doubt. */
record DeviceSearch(
        SharedDevice shared, DeviceRows rows, ScoreTable table, BiasedCodebook targets, Arithmetic arithmetic)
        implements SearchMethod {

    @Override
    public int blocksAtOnce(boolean both) {
        return rows.blocksInSegment;
    }

    @Override
    public void search(List<Winners> found) {
        if (found.get(0).first.length == 0) {
            return;
        }
        boolean both = found.get(0).both;
        rows.use(found.stream().map(winners -> winners.block).toList(), segment -> {
            try (Ranking ranking = new Ranking(shared, segment, table, both)) {
                int[] codes = ranking.codes.read(0, (both ? 2 : 1) * segment.rows());
                for (int b = 0; b < found.size(); b++) {
                    Winners winners = found.get(b);
                    System.arraycopy(codes, b * Block.ROWS, winners.first, 0, winners.first.length);
                    if (both) {
                        System.arraycopy(
                                codes, segment.rows() + b * Block.ROWS, winners.second, 0, winners.second.length);
                    }
                }
                ranking.settle(found::get);
            }
        });
    }

    /** Only the rows in doubt come back from the device. It can sum only rows whose own values it holds. */
    @Override
    public Optional<RunningSums.Totals> totals(int[] exponents) {
        if (DeviceSums.words(table) > shared.sumWords || !rows.float32.keepsValues()) {
            return Optional.empty();
        }
        try (DeviceSums sums = shared.madeWithRoom(() -> new DeviceSums(shared.device, table, exponents))) {
            rows.data.runner().map(rows.segments(), index -> {
                rows.use(index, segment -> add(segment, sums));
                return index;
            });
            return Optional.of(shared.madeWithRoom(sums::totals));
        }
    }

    private void add(DeviceRows.Segment segment, DeviceSums sums) {
        try (Ranking ranking = new Ranking(shared, segment, table, false)) {
            ranking.correct(ranking.settle(b -> new Winners(segment.blocks().get(b), targets, arithmetic, false)));
            sums.add(segment, ranking.codes);
        }
    }
}
