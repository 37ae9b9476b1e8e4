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

@Description("A channel that sometimes delivers a wrong code, each wrong code being equally likely.")
public record Symmetric(
        @Param(value = "The probability of a wrong code", otherwise = "0.01", min = 0, max = 1)
        double probability) implements ChannelKernel {
    @Override
    public List<Channel> factors(Lattice codes) {
        int size = codes.size();
        if (size == 1) {
            return List.of();
        }
        double each = probability / (size - 1);
        double scrambled = each * size;
        if (scrambled > 1) {
            return List.of(new Channel(size, size, (code, entries) -> {
                for (int j = 0; j < size; j++) {
                    entries.add(j, j == code ? 1 - probability : each);
                }
            }));
        }
        // Erasing the code and then guessing it takes 4 K entries instead of K².
        Channel guess = new Channel(size + 1, size, (state, entries) -> {
            if (state < size) {
                entries.add(state, 1);
                return;
            }
            for (int j = 0; j < size; j++) {
                entries.add(j, 1.0 / size);
            }
        });
        return List.of(new Erasure(scrambled).factors(codes).get(0), guess);
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "symmetric")
    public static final class Provider implements StageProvider {}
}
