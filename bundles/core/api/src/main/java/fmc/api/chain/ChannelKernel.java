package fmc.api.chain;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A kernel given by its probabilities. It need not be square. */
@ConsumerType
public interface ChannelKernel extends Kernel {
    /**
     * P(j|k) as channels applied in turn. Several sparse factors are faster than one dense matrix.
     *
     * @throws InputException if the kernel cannot act on these codes
     */
    List<Channel> factors(Lattice codes);
}
