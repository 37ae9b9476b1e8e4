package fmc.data.fcs;

import java.nio.ByteBuffer;
import java.util.List;

/** The channels that a file which is being written takes from its input. */
interface InputEvents {
    List<String> names();

    long count();

    /** The bytes of one event. */
    int width();

    /** The type of the channels that are added. */
    EventType type();

    /** Adds the input's keywords. */
    void describe(FcsText text);

    /** Some events, as the new file stores them. */
    ByteBuffer events(long first, int count);

    default byte[] analysis() {
        return new byte[0];
    }
}
