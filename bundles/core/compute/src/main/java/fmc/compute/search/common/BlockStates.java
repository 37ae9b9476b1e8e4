package fmc.compute.search.common;

import fmc.api.data.Block;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each block keeps from one search to the next. It serves one method, and gives way to the next method's. */
public final class BlockStates {
    /** Something that a block keeps. */
    public interface State {}

    private final Map<Integer, State> states = new ConcurrentHashMap<>();
    private final LongPredicate room;

    /** {@code room} says whether all blocks together may keep so many bytes. */
    public BlockStates(LongPredicate room) {
        this.room = room;
    }

    public boolean hasRoomFor(long bytes) {
        return room.test(bytes);
    }

    public <T extends State> T of(Block block, Class<T> type, Supplier<T> empty) {
        State old = states.get(block.index());
        if (type.isInstance(old)) {
            return type.cast(old);
        }
        T made = empty.get();
        states.put(block.index(), made);
        return made;
    }

    /** What one of the blocks holds, if it is of this type. That tells a planner which method ran last. */
    public <T extends State> @Nullable T any(Class<T> type) {
        Iterator<State> all = states.values().iterator();
        State state = all.hasNext() ? all.next() : null;
        return type.isInstance(state) ? type.cast(state) : null;
    }
}
