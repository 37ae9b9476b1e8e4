package fmc.couplings;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ExchangeCoupling;
import fmc.api.chain.Lattice;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

@Description(
        "Sometimes exchanges the codes of two branches, which have as many codes. Among more branches, each pair is as likely.")
public record Swap(
        @Param(value = "The probability of an exchange", otherwise = "0.1", min = 0, max = 1)
        double probability) implements ExchangeCoupling {
    @Override
    public Matrix destinations(int branches) {
        double moved = 2 * probability / branches;
        Matrix chances = new Matrix(branches, branches);
        Arrays.setAll(chances.values(), i -> i % (branches + 1) == 0 ? 1 - moved : moved / (branches - 1));
        return chances;
    }

    @Override
    public Law over(List<Lattice> lattices) {
        List<Integer> sizes = lattices.stream().map(Lattice::size).toList();
        if (Set.copyOf(sizes).size() > 1) {
            throw new InputException("codes can be exchanged only between lattices of one size, and these have " + sizes
                    + "; make them equal");
        }
        int branches = lattices.size();
        double each = probability / (branches * (branches - 1) / 2.0);
        return (codes, outcomes) -> {
            outcomes.add(codes, 1 - probability);
            for (int a = 0; a < branches; a++) {
                for (int b = a + 1; b < branches; b++) {
                    int[] swapped = codes.clone();
                    swapped[a] = codes[b];
                    swapped[b] = codes[a];
                    outcomes.add(swapped, each);
                }
            }
        };
    }

    @Component
    @Stage(kind = Kind.COUPLING, type = "swap")
    public static final class Provider implements StageProvider {}
}
