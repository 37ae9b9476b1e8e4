package fmc.kernels;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Lattice;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("A channel that sometimes loses the code. It has one more output, the last, which stands for a loss.")
public record Erasure(
        @Param(value = "The probability of a loss", otherwise = "0.1", min = 0, max = 1)
        double probability) implements ChannelKernel {
    @Override
    public List<Channel> factors(Lattice codes) {
        int size = codes.size();
        return List.of(new Channel(size, size + 1, (code, entries) -> {
            entries.add(code, 1 - probability);
            entries.add(size, probability);
        }));
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "erasure")
    public static final class Provider implements StageProvider {}
}
