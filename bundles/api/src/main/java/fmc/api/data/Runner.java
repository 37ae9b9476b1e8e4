package fmc.api.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.osgi.annotation.versioning.ConsumerType;

/** Deals blocks out to workers. How they are grouped and added never depends on the number of workers. */
@ConsumerType
public interface Runner extends AutoCloseable {
    <S> S reduce(List<Block> blocks, Pass<S> pass);

    /**
     * Runs tasks 0 to count - 1 side by side, and hands over their results in that order, one at a time. If several
     * fail, the first one's exception is thrown.
     */
    <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results);

    default <T> List<T> map(int count, IntFunction<T> task) {
        List<T> results = new ArrayList<>(count);
        inOrder(count, task, results::add);
        return results;
    }

    @Override
    void close();
}
