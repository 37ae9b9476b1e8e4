package fmc.api.data;

import fmc.api.InputException;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * At least one row, and the means to pass over them all. The rows may be on a disk or a cluster, so work on them
 * through {@link #reduce}, {@link #map} and {@link #pick}, and keep nothing for every row.
 */
public final class Dataset implements Serializable {
    private static final long serialVersionUID = 1;
    private final List<String> columns;
    private final Store store;
    private final Memos memos;
    private final Map<Class<?>, Object> loans;

    public Dataset(List<String> columns, Store store) {
        this(columns, store, new Memos(), Map.of());
    }

    private Dataset(List<String> columns, Store store, Memos memos, Map<Class<?>, Object> loans) {
        this.columns = List.copyOf(columns);
        this.store = store;
        this.memos = memos;
        this.loans = loans;
    }

    /** Rows that are in memory: {@link Block#ROWS} to a block, but for the last. */
    public Dataset(List<String> columns, List<Block> blocks, Runner runner) {
        this(columns, Store.inMemory(blocks, runner));
    }

    /** The names of the numeric columns. */
    public List<String> columns() {
        return columns;
    }

    public Store store() {
        return store;
    }

    public Runner runner() {
        return store.runner();
    }

    public long rows() {
        return store.rows();
    }

    public int width() {
        return columns.size();
    }

    /** Whether its blocks are {@link Block#sparse}. The rows that fmc trains on are sparse only if they have no gaps. */
    public boolean isSparse() {
        return store.sample().sparse() != null;
    }

    /** The statistics of all rows. They are portable, and may come back as {@code later} in a merge. */
    public <S> S reduce(Recipe<? extends Pass<S>> pass) {
        return store.reduce(pass);
    }

    /** Sums over the rows, in an array of this length. */
    public double[] sum(int length, Summand summand) {
        return reduce(() -> new Summation(length, summand));
    }

    /** Adds a block's terms to some sums. It is portable, as a {@link Recipe} is. */
    @ConsumerType
    @FunctionalInterface
    public interface Summand extends Serializable {
        void add(double[] sums, Block block);
    }

    private record Summation(int length, Summand summand) implements Pass<double[]> {
        @Override
        public double[] empty() {
            return new double[length];
        }

        @Override
        public void add(double[] sums, Block block) {
            summand.add(sums, block);
        }

        @Override
        public void merge(double[] earlier, double[] later) {
            for (int i = 0; i < length; i++) {
                earlier[i] += later[i];
            }
        }

        @Override
        public long grain() {
            return length;
        }
    }

    /** A function of each block, computed side by side and handed over in order. */
    public <T> void inOrder(BlockFunction<T> function, Consumer<T> results) {
        BitSet all = new BitSet();
        all.set(0, blocks().size());
        store.inOrder(all, function, results);
    }

    /** The same as a list, for small results. A billion rows are a million blocks. */
    public <T> List<T> map(BlockFunction<T> function) {
        List<T> results = new ArrayList<>();
        inOrder(function, results::add);
        return results;
    }

    /** A value for each of some rows, in the order given. The function takes a block, and then an index within it. */
    public <T> List<T> pick(long[] rows, BlockFunction<IntFunction<T>> function) {
        Map<Integer, List<Integer>> places = new HashMap<>();
        BitSet holders = new BitSet();
        for (int i = 0; i < rows.length; i++) {
            int index = (int) (rows[i] / Block.ROWS);
            places.computeIfAbsent(index, b -> new ArrayList<>()).add(i);
            holders.set(index);
        }
        Map<Integer, T> picked = new TreeMap<>();
        store.inOrder(
                holders,
                block -> {
                    IntFunction<T> ofRow = function.apply(block);
                    Map<Integer, T> own = new HashMap<>();
                    Objects.requireNonNull(places.get(block.index()))
                            .forEach(i -> own.put(i, ofRow.apply((int) (rows[i] - block.first()))));
                    return own;
                },
                picked::putAll);
        return List.copyOf(picked.values());
    }

    /** Copies of some rows. */
    public List<double[]> pick(long[] rows) {
        return pick(rows, block -> block::row);
    }

    /** Other numbers for the rows, worked out now and kept. The change may leave rows out. */
    public Dataset derived(List<String> newColumns, BlockFunction<Block> change) {
        return new Dataset(newColumns, store.derived(change));
    }

    /** The same rows under a change that is cheap and cannot fail, such as a choice of columns. */
    public Dataset view(List<String> newColumns, BlockFunction<Block> change) {
        return new Dataset(newColumns, store.view(change), new Memos(), loans);
    }

    /** The same, but made only once for each key, so that all who ask for the view share its blocks and its memos. */
    public Dataset view(MemoKey<Dataset> key, List<String> newColumns, BlockFunction<Block> change) {
        Dataset shared = memo(key, () -> new Dataset(newColumns, store.view(change)));
        return new Dataset(shared.columns, shared.store, shared.memos, loans);
    }

    /**
     * A small value that depends on the rows alone, computed once and remembered under its own type. It travels with
     * the rows, so it must be portable.
     */
    public <T> T memo(Class<T> type, Supplier<T> compute) {
        return memos.get(type, compute);
    }

    /** The same for a value that depends on the rows and on a key, which must be portable too. */
    public <T> T memo(MemoKey<T> key, Supplier<T> compute) {
        return memos.get(key, compute);
    }

    /**
     * The same rows and memos, with an object that a run lends to everything that works on them, in place of any other
     * of its type. It travels with the rows, so it must be portable. A {@link #view} has it too, and {@link #derived}
     * rows do not.
     */
    public <T> Dataset with(Class<T> type, T lent) {
        Map<Class<?>, Object> more = new HashMap<>(loans);
        more.put(type, lent);
        return new Dataset(columns, store, memos, more);
    }

    /** The object of this type that was lent {@link #with} the rows, if any. */
    public <T> Optional<T> lent(Class<T> type) {
        return Optional.ofNullable(type.cast(loans.get(type)));
    }

    /**
     * For a stage that needs any row at any time.
     *
     * @param what the subject of the message
     * @throws InputException unless the rows are in memory
     */
    public void requireInMemory(String place, String what, String cure) {
        if (store.residence() != Residence.MEMORY) {
            throw new InputException(
                    place,
                    what + " needs all the rows in memory, and "
                            + (store.residence() == Residence.DISK
                                    ? "they do not fit; raise -Xmx in JAVA_OPTS, or "
                                    : "they are on a cluster; use the engine \"local\", or ")
                            + cure);
        }
    }

    /** The blocks, each fetched as it is asked for. */
    public List<Block> blocks() {
        return new AbstractList<>() {
            @Override
            public Block get(int index) {
                return store.get(Objects.checkIndex(index, size()));
            }

            @Override
            public int size() {
                return Block.count(rows());
            }
        };
    }

    /** A copy of one row. Out of memory it costs a whole block. */
    public double[] row(long row) {
        return store.get((int) (row / Block.ROWS)).row((int) (row % Block.ROWS));
    }

    /** One row's weight, at the same cost. */
    public double weight(long row) {
        return store.get((int) (row / Block.ROWS)).weight((int) (row % Block.ROWS));
    }
}
