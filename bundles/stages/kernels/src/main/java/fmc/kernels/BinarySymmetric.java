package fmc.kernels;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Lattice;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * The binary symmetric channel on the bits of a code's index. It is given as one sparse factor per bit, and never as a
 * whole matrix.
 */
@Description("A channel that flips each bit of the code's index on its own. The number of codes is a power of two.")
public record BinarySymmetric(
        @Param(value = "The probability that a bit flips", otherwise = "0.01", min = 0, max = 1)
        double flip) implements ChannelKernel {
    @Override
    public List<Channel> factors(Lattice codes) {
        int size = codes.size();
        if (Integer.bitCount(size) != 1) {
            int below = Integer.highestOneBit(size);
            throw new InputException("a binary channel needs a power of two of codes, not " + size + "; use " + below
                    + " or " + 2 * below + ", or the kernel \"symmetric\"");
        }
        return IntStream.range(0, Integer.numberOfTrailingZeros(size))
                .mapToObj(bit -> new Channel(size, size, (code, entries) -> {
                    entries.add(code, 1 - flip);
                    entries.add(code ^ (1 << bit), flip);
                }))
                .toList();
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "binary-symmetric")
    public static final class Provider implements StageProvider {}
}
