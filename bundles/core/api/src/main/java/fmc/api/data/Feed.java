package fmc.api.data;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.osgi.annotation.versioning.ConsumerType;

/** Rows that have yet to be read. */
@ConsumerType
@FunctionalInterface
public interface Feed {
    /**
     * Hands over every row, in order and one run at a time, keeping none. A run has any length up to a few blocks, and
     * its {@link Block#first()} does not matter.
     */
    void read(Runner runner, Consumer<Block> runs);

    /**
     * The same rows as feeds of about so many bytes each, which different machines can read. Splitting reads little,
     * and gives the same pieces everywhere. A piece may have no rows.
     */
    default List<Feed> split(long bytes) {
        return List.of(this);
    }

    /** The same rows, with each run changed. */
    default Feed map(UnaryOperator<Block> change) {
        Feed whole = this;
        return new Feed() {
            @Override
            public void read(Runner runner, Consumer<Block> runs) {
                whole.read(runner, run -> runs.accept(change.apply(run)));
            }

            @Override
            public List<Feed> split(long bytes) {
                return whole.split(bytes).stream()
                        .map(piece -> piece.map(change))
                        .toList();
            }
        };
    }

    /** Reads the rows as the blocks of a data set, numbering them from a row on. */
    default void readBlocks(long first, Runner runner, Consumer<Block> blocks) {
        Reblocker reblocker = new Reblocker(first, blocks);
        read(runner, reblocker::add);
        reblocker.finish();
    }

    /** One feed's rows after another's. */
    static Feed joined(List<Feed> feeds) {
        return new Feed() {
            @Override
            public void read(Runner runner, Consumer<Block> runs) {
                feeds.forEach(feed -> feed.read(runner, runs));
            }

            @Override
            public List<Feed> split(long bytes) {
                return feeds.stream()
                        .flatMap(feed -> feed.split(bytes).stream())
                        .toList();
            }
        };
    }
}
