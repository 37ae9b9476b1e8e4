package fmc.api.chain;

import java.util.List;

/** Numbers the tuples of codes, a code per branch, with the last branch counting fastest. */
public record Tuples(int[] sizes) {
    public static Tuples of(List<Lattice> lattices) {
        return new Tuples(lattices.stream().mapToInt(Lattice::size).toArray());
    }

    /** How many there are. Only if that fits an int can they be numbered. */
    public double count() {
        double count = 1;
        for (int size : sizes) {
            count *= size;
        }
        return count;
    }

    public int index(int[] codes) {
        int index = 0;
        for (int b = 0; b < sizes.length; b++) {
            index = index * sizes[b] + codes[b];
        }
        return index;
    }

    public int[] codes(int index) {
        int[] codes = new int[sizes.length];
        int rest = index;
        for (int b = sizes.length - 1; b >= 0; b--) {
            codes[b] = rest % sizes[b];
            rest /= sizes[b];
        }
        return codes;
    }
}
