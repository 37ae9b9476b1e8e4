package fmc.optimiser.metrics;

import fmc.api.data.Block;
import fmc.api.data.Pass;

/** Two passes as one, so that each block is fetched and searched once. */
record PairedPass<A, B>(Pass<A> first, Pass<B> second) implements Pass<PairedPass.Sums<A, B>> {
    record Sums<A, B>(A first, B second) {}

    @Override
    public Sums<A, B> empty() {
        return new Sums<>(first.empty(), second.empty());
    }

    @Override
    public void add(Sums<A, B> sums, Block block) {
        first.add(sums.first, block);
        second.add(sums.second, block);
    }

    @Override
    public void merge(Sums<A, B> earlier, Sums<A, B> later) {
        first.merge(earlier.first, later.first);
        second.merge(earlier.second, later.second);
    }

    @Override
    public long grain() {
        return Math.max(first.grain(), second.grain());
    }
}
