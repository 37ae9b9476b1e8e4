package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/** Something in a block's cache that is dearer to work out than to read, so an engine may keep its arrays on disk. */
@ConsumerType
public interface Durable {
    /** Hands over its arrays, each a float[], an int[] or a double[], and lets go of them. What is left is small. */
    Object[] release();

    /** Takes back copies of them. */
    void restore(Object[] arrays);
}
