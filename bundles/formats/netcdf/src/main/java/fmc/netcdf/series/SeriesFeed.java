package fmc.netcdf.series;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.contracts.memory.MemoryBudget;
import fmc.netcdf.series.FieldCells.Tile;
import fmc.netcdf.series.FieldSeries.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reads the rows from one up to another, a batch at a time. A chunk may span years, so threads share out a batch's chunks
 * and not its rows, and each chunk is unpacked once for the batch.
 *
 * @param texts what each column of text says of a step
 */
record SeriesFeed(List<FieldCells> fields, int width, Map<String, Function<Step, String>> texts, int from, int to)
        implements Feed {
    /** A batch is so many chunks long, as memory allows, so that few chunks are unpacked for two batches. */
    private static final int CHUNKS_PER_BATCH = 8;

    /** A task reads about so many values, or one chunk. */
    private static final int TASK_VALUES = 1 << 19;

    @Override
    public void read(Runner runner, Consumer<Block> runs) {
        List<StoredField> parts =
                fields.stream().flatMap(field -> field.series().parts.stream()).toList();
        boolean narrow = parts.stream().allMatch(part -> part.packing().isNarrow());
        long fit = MemoryBudget.current().readAheadBytes() / Math.max(1, width) / (narrow ? Float.BYTES : Double.BYTES);
        long wanted = Block.ROWS
                * Math.max(
                        2L,
                        Block.count((long) CHUNKS_PER_BATCH
                                * parts.stream()
                                        .mapToInt(StoredField::stepsPerChunk)
                                        .max()
                                        .orElse(1)));
        int length = (int) Math.max(1, Math.min(wanted, fit < Block.ROWS ? fit : fit - fit % Block.ROWS));
        for (int first = from; first < to; first += length) {
            RowArrays batch = new RowArrays(first, Math.min(length, to - first), width, narrow, runner);
            fields.forEach(field -> fill(batch, field, runner));
            batch.blocks().forEach(block -> runs.accept(withTexts(block)));
        }
    }

    private Block withTexts(Block block) {
        List<Step> steps = fields.get(0).steps().subList((int) block.first(), (int) block.first() + block.rows());
        Map<String, String[]> cells = new HashMap<>();
        texts.forEach((name, text) -> cells.put(name, steps.stream().map(text).toArray(String[]::new)));
        return block.withTexts(cells);
    }

    private static void fill(RowArrays batch, FieldCells field, Runner runner) {
        field.outside().forEach(batch::blankColumn);
        // The batch's rows, by file and then by the first step of their chunk.
        Map<StoredField, SortedMap<Integer, List<Integer>>> rows = new LinkedHashMap<>();
        for (int row = batch.first(); row < batch.end(); row++) {
            Step step = field.steps().get(row);
            rows.computeIfAbsent(step.part(), part -> new TreeMap<>())
                    .computeIfAbsent(
                            step.index() - step.index() % step.part().stepsPerChunk(), start -> new ArrayList<>())
                    .add(row);
        }
        int layers = rows.keySet().stream()
                .mapToInt(part -> part.layers().size())
                .max()
                .orElse(0);
        for (int layer = 0; layer < layers; layer++) {
            List<Runnable> tasks = new ArrayList<>();
            for (Map.Entry<StoredField, SortedMap<Integer, List<Integer>>> file : rows.entrySet()) {
                if (layer < file.getKey().layers().size()) {
                    addTasks(
                            new ChunkCopier(batch, field, file.getKey(), layer > 0),
                            field.tiles(file.getKey(), file.getKey().layers().get(layer)),
                            List.copyOf(file.getValue().values()),
                            tasks);
                }
            }
            runner.inOrder(
                    tasks.size(),
                    task -> {
                        tasks.get(task).run();
                        return task;
                    },
                    done -> {});
        }
    }

    /** Each list of rows lies in one chunk of every tile. */
    private static void addTasks(
            ChunkCopier copier, Collection<Tile> tiles, List<List<Integer>> rows, List<Runnable> tasks) {
        List<ChunkCopier.Piece> pieces = new ArrayList<>();
        int perTask = Math.max(
                1, TASK_VALUES / Arrays.stream(copier.part().array().chunk()).reduce(1, (a, b) -> a * b));
        rows.forEach(some -> tiles.forEach(tile -> pieces.add(new ChunkCopier.Piece(tile, some))));
        for (int start = 0; start < pieces.size(); start += perTask) {
            List<ChunkCopier.Piece> share = pieces.subList(start, Math.min(start + perTask, pieces.size()));
            tasks.add(() -> copier.copy(share));
        }
    }

    /** A value counts as four bytes. */
    @Override
    public List<Feed> split(long bytes) {
        int length = Block.ROWS
                * (int) Math.max(
                        1, Math.min(Block.count(to - from), bytes / Float.BYTES / Block.ROWS / Math.max(1, width)));
        return IntStream.iterate(from, start -> start < to, start -> start + length)
                .<Feed>mapToObj(start -> new SeriesFeed(fields, width, texts, start, Math.min(start + length, to)))
                .toList();
    }
}
