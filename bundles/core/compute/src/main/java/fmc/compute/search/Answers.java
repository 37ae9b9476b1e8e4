package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.RunningSums;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One search's last answers, by block, since scoring a model asks for each several times. It also hands the method its blocks. */
final class Answers {
    /** Blocks that are not in memory are asked about only while a thread has them in hand. */
    private static final int BLOCKS_IN_HAND = 64;

    /** A block's winners, by their numbers in the whole codebook. */
    record Answer(WeakReference<Block> block, int[] first, int[] second) {}

    private final DistinctCodes codes;
    private final SearchMethod method;
    private final Arithmetic arithmetic;

    /** All blocks, if they are in memory. */
    private final List<Block> blocks;

    private final AtomicReferenceArray<Answer> answers;

    /** The stretches of blocks that some thread has taken on, by their start, which is complemented if both codes are wanted. */
    private final Map<Integer, CompletableFuture<Boolean>> taken = new ConcurrentHashMap<>();

    Answers(DistinctCodes codes, SearchMethod method, Arithmetic arithmetic, List<Block> blocks) {
        this.codes = codes;
        this.method = method;
        this.arithmetic = arithmetic;
        this.blocks = blocks;
        answers = new AtomicReferenceArray<>(blocks.isEmpty() ? BLOCKS_IN_HAND : blocks.size());
    }

    Answer of(Block block, boolean both) {
        Answer known = known(block, both);
        int length = method.blocksAtOnce(both);
        if (known == null
                && length > 1
                && block.index() < blocks.size()
                && blocks.get(block.index()).equals(block)) {
            await(block.index() / length * length, length, both);
            known = known(block, both);
        }
        return known != null ? known : search(List.of(block), both).get(0);
    }

    Optional<RunningSums.Totals> totals(int[] exponents, int size) {
        return method.totals(exponents).map(found -> codes.original(found, size));
    }

    private @Nullable Answer known(Block block, boolean both) {
        Answer last = answers.get(block.index() % answers.length());
        return last != null && last.block.refersTo(block) && !(both && last.second.length == 0) ? last : null;
    }

    /** While another thread has the stretch that is wanted, this one takes on a later one. If that thread fails, it just returns. */
    private void await(int start, int length, boolean both) {
        take(start, length, both);
        CompletableFuture<Boolean> wanted = Objects.requireNonNull(taken.get(both ? ~start : start));
        int next = start + length;
        while (next < blocks.size() && !wanted.isDone() && !take(next, length, both)) {
            next += length;
        }
        wanted.join();
    }

    /** Searches a stretch, unless some thread has taken it on, and says whether it did. */
    private boolean take(int start, int length, boolean both) {
        CompletableFuture<Boolean> own = new CompletableFuture<>();
        if (taken.putIfAbsent(both ? ~start : start, own) != null) {
            return false;
        }
        try {
            search(blocks.subList(start, (int) Math.min(blocks.size(), (long) start + length)), both);
        } finally {
            own.complete(true);
        }
        return true;
    }

    private List<Answer> search(List<Block> some, boolean both) {
        List<Winners> found = new ArrayList<>();
        for (Block block : some) {
            found.add(new Winners(block, codes.targets(), arithmetic, both));
        }
        method.search(found);
        List<Answer> given = new ArrayList<>();
        for (Winners winners : found) {
            Answer answer = new Answer(
                    new WeakReference<>(winners.block), codes.original(winners.first), codes.original(winners.second));
            answers.set(winners.block.index() % answers.length(), answer);
            given.add(answer);
        }
        return given;
    }
}
