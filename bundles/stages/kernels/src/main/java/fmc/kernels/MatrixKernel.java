package fmc.kernels;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.Stochastic;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Lattice;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Any channel, given as P(j|k) with a row per code. It need not be square. Give rows or path.")
public record MatrixKernel(
        @Param(value = "The probabilities; each row sums to 1", otherwise = "null", min = 0, max = 1) @Nullable
        Matrix rows,

        @Param(value = "A file that holds them", otherwise = "null") @Nullable
        MatrixFile path)
        implements ChannelKernel {
    public MatrixKernel {
        Stochastic.either(rows, path);
    }

    @Override
    public List<Channel> factors(Lattice codes) {
        Matrix matrix = Stochastic.either(rows, path);
        if (matrix.rows() != codes.size()) {
            throw new InputException(
                    "has " + matrix.rows() + " rows for " + codes.size() + " codes; give one row per code");
        }
        return List.of(Channel.of(matrix));
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "matrix")
    public static final class Provider implements StageProvider {}
}
