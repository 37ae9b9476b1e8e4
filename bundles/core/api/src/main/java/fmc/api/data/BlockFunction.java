package fmc.api.data;

import java.io.Serializable;
import org.osgi.annotation.versioning.ConsumerType;

/** A function of a block. It is called from many threads, and is portable as a {@link Recipe} is. */
@ConsumerType
@FunctionalInterface
public interface BlockFunction<T> extends Serializable {
    T apply(Block block);
}
