package fmc.conformance;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Engine;
import fmc.api.data.Pass;
import fmc.api.data.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

final class EngineChecks {
    private static final int BLOCKS = 40;

    private EngineChecks() {}

    static void of(Checks checks, Engine engine) {

        List<Integer> inOrder = IntStream.range(0, BLOCKS).boxed().toList();
        try (Runner one = engine.start(1);
                Runner four = engine.start(4)) {
            checks.that("every block is added once, in order", () -> {
                List<Integer> added = new ArrayList<>(trace(four));
                added.removeIf(index -> index < 0);
                Expect.that(added.equals(inOrder), "the blocks were " + added);
            });
            checks.that(
                    "one thread and four group the sums alike",
                    () -> Expect.that(
                            trace(one).equals(trace(four)), "the groups differ, and so would their rounding"));
            checks.that(
                    "results arrive in the order of their tasks",
                    () -> Expect.that(four.map(BLOCKS, task -> task).equals(inOrder), "they did not"));
            checks.that("the first failure is passed on", () -> passesOnFailure(four));
        }
    }

    private static List<Integer> trace(Runner runner) {
        return runner.read(() -> (threads, runs) ->
                        TrialInputs.data(BLOCKS * Block.ROWS).blocks().forEach(runs))
                .reduce(Trace::new);
    }

    private static void passesOnFailure(Runner runner) {
        try {
            runner.inOrder(
                    BLOCKS,
                    task -> {
                        throw new InputException("task " + task);
                    },
                    result -> {});
        } catch (InputException e) {
            Expect.that(e.problem().equals("task 0"), "it passed on that of " + e.problem());
            return;
        }
        throw new AssertionError("it was swallowed");
    }

    /** Lists the blocks, with −1 and −2 as brackets round each merged group. */
    private record Trace() implements Pass<List<Integer>> {
        @Override
        public List<Integer> empty() {
            return new ArrayList<>();
        }

        @Override
        public void add(List<Integer> trace, Block block) {
            trace.add(block.index());
        }

        @Override
        public void merge(List<Integer> earlier, List<Integer> later) {
            earlier.add(-1);
            earlier.addAll(later);
            earlier.add(-2);
        }
    }
}
