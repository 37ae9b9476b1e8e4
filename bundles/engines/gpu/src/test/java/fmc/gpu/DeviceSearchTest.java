package fmc.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Store;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.RunningSums;
import fmc.gpu.opencl.Device;
import fmc.gpu.opencl.DeviceInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The real kernels against brute force, on a GPU if there is one and otherwise on any OpenCL device. */
class DeviceSearchTest {
    private static final Arithmetic PLAIN = Simd.forWork(0);

    private static final Map<String, ToDoubleFunction<Random>> KINDS = Map.of(
            "plain", Random::nextGaussian,
            "shifted", random -> 1e9 + random.nextGaussian() * 1e-3,
            "two scales", random -> (random.nextBoolean() ? 1e7 : -1e7) + random.nextGaussian() * 1e-3,
            "wild values", random -> random.nextInt(3000) == 0 ? 9.97e36 : 2 + random.nextGaussian(),
            "beyond float32", random -> random.nextGaussian() * (random.nextInt(3000) == 0 ? 1e120 : 1),
            "tiny", random -> random.nextGaussian() * 1e-60,
            "subnormal", random -> random.nextGaussian() * (random.nextBoolean() ? 1e-41 : 1e-6),
            "ties", random -> random.nextInt(3),
            "near ties", random -> random.nextInt(3) + random.nextGaussian() * 1e-7);

    private static DeviceInfo info;
    private static GpuRunner roomy;

    /** Holds a part of the larger tables, a block or two to a segment. */
    private static GpuRunner cramped;

    @BeforeAll
    static void start() {
        List<DeviceInfo> all = DeviceInfo.all();
        assumeTrue(!all.isEmpty() || "required".equals(System.getenv("FMC_OPENCL_TESTS")), "there is no OpenCL device");
        info = all.stream().max(Comparator.comparing(DeviceInfo::isGpu)).orElseThrow();
        roomy = new GpuRunner(3, info, 1 << 30);
        cramped = new GpuRunner(3, info, 2 << 20);
    }

    @AfterAll
    static void stop() {
        if (cramped != null) {
            roomy.close();
            cramped.close();
        }
    }

    static Stream<String> kinds() {
        return KINDS.keySet().stream().sorted();
    }

    private static Matrix matrix(int rows, int columns, ToDoubleFunction<Random> values, Random random) {
        Matrix matrix = new Matrix(rows, columns);
        Arrays.setAll(matrix.values(), i -> values.applyAsDouble(random));
        return matrix;
    }

    private static List<Block> blocks(Matrix rows, boolean float32) {
        return Block.split(rows, null).stream()
                .map(block -> float32
                        ? Block.of(block.first(), block.rows(), 1, new float[block.rows()])
                                .withValues(block.width(), block.doubles())
                        : block)
                .toList();
    }

    private static Dataset data(Store store) {
        return new Dataset(
                IntStream.range(0, store.sample().width())
                        .mapToObj(c -> "x" + c)
                        .toList(),
                store);
    }

    /** Each row's two cheapest codes by the definition, the lower first on a tie. */
    private static int[][] brute(Block block, BiasedCodebook targets) {
        Matrix variances = targets.variances();
        int[][] best = new int[2][block.rows()];
        for (int r = 0; r < block.rows(); r++) {
            double[] row = block.row(r);
            double[] costs = new double[targets.size()];
            int first = -1;
            int second = -1;
            for (int k = 0; k < costs.length && BiasedCodebook.observed(row) > 0; k++) {
                double bias = 0;
                for (int c = 0; c < row.length; c++) {
                    double offset = row[c] - targets.means().get(k, c);
                    costs[k] += Double.isNaN(offset) ? 0 : offset * offset;
                    bias += Double.isNaN(offset) ? 0 : variances.get(k, c);
                }
                costs[k] += bias;
                if (first < 0 || costs[k] < costs[first]) {
                    second = first;
                    first = k;
                } else if (second < 0 || costs[k] < costs[second]) {
                    second = k;
                }
            }
            best[0][r] = first;
            best[1][r] = second;
        }
        return best;
    }

    private static void assertExact(Dataset data, BiasedCodebook targets) {
        List<int[]> firsts = data.map(new WinnerSearch(targets, data, PLAIN)::winners);
        List<int[][]> pairs = data.map(new WinnerSearch(targets, data, PLAIN)::twoBest);
        for (Block block : data.blocks()) {
            int[][] expected = brute(block, targets);
            assertThat(firsts.get(block.index())).as("%s", targets.means()).isEqualTo(expected[0]);
            assertThat(pairs.get(block.index())).as("%s", targets.means()).isDeepEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void winnersAreThoseOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        ToDoubleFunction<Random> values = KINDS.get(kind);
        int[][] sizes = {{1, 1, 1}, {127, 1, 2}, {129, 2, 300}, {1025, 15, 127}, {2100, 17, 129}, {300, 131, 70}};
        long before = roomy.searches();
        for (int i = 0; i < 2 * sizes.length; i++) {
            int[] size = sizes[i / 2];
            Matrix rows =
                    matrix(size[0], size[1], r -> r.nextInt(2000) == 0 ? Double.NaN : values.applyAsDouble(r), random);
            Matrix means = matrix(size[2], size[1], values, random);
            Arrays.setAll(means.values(), v -> Math.abs(means.values()[v]) > 1e30 ? 1 : means.values()[v]);
            double spread = Math.abs(means.values()[0] - means.values()[means.values().length - 1]);
            Matrix variances =
                    i % 3 == 0 ? matrix(size[2], size[1], r -> spread * spread * r.nextDouble(), random) : null;
            assertExact(data(Store.inMemory(blocks(rows, i % 2 == 0), roomy)), new BiasedCodebook(means, variances));
        }
        assertThat(roomy.searches() - before).as("searches on the device").isGreaterThanOrEqualTo(2L * sizes.length);
    }

    @Test
    void codesThatNearlyCoincideOrLieBeyondFloat32AreToldApart() {
        Random random = new Random(1);
        Dataset data = data(Store.inMemory(blocks(matrix(1500, 20, Random::nextGaussian, random), true), roomy));
        for (double gap : new double[] {1e-4, 1e-7, 1e-13}) {
            Matrix means = matrix(600, 20, Random::nextGaussian, random);
            // One bunch of codes overflows a row's list of candidates, and the others fit.
            Arrays.setAll(
                    means.values(), v -> means.values()[v % (v < 2000 ? 20 : 2400)] + gap * random.nextGaussian());
            assertExact(data, new BiasedCodebook(means));
            means.values()[7] = 1e200;
            assertExact(data, new BiasedCodebook(means));
        }
    }

    @Test
    void rowsThatDoNotFitOrLieOnDiskStreamThrough() {
        Random random = new Random(2);
        List<Block> blocks = blocks(matrix(40_000, 10, r -> r.nextInt(4), random), true);
        for (Store store : List.of(
                Store.inMemory(blocks, cramped), Store.onDisk(blocks, cramped), Store.inMemory(blocks, roomy))) {
            assertExact(data(store), new BiasedCodebook(matrix(33, 10, r -> r.nextInt(4), random)));
        }
    }

    @Test
    void sumsEqualTheProcessorsToTheBit() {
        Random random = new Random(3);
        int width = 21;
        Matrix rows = matrix(
                50_001,
                width,
                r -> r.nextInt(4) == 0 ? r.nextGaussian() * Math.pow(10, -r.nextInt(44)) : r.nextInt(5) - 2,
                random);
        for (int r = 0; r < rows.rows(); r++) {
            rows.values()[r * width] = 0;
            rows.values()[r * width + 1] = 1 + random.nextGaussian();
        }
        Arrays.setAll(
                rows.values(), i -> i < Block.ROWS * width && Math.abs(rows.values()[i]) < 0.1 ? 0 : rows.values()[i]);
        List<Block> blocks = blocks(rows, true);
        for (Store store : List.of(
                Store.inMemory(blocks, roomy), Store.inMemory(blocks, cramped), Store.onDisk(blocks, cramped))) {
            Dataset data = data(store);
            Matrix means = matrix(37, width, r -> r.nextInt(3) - 1, random);
            IntStream.range(1, 5).forEach(copy -> means.setRow(3 * copy, means.row(0)));
            BiasedCodebook targets = new BiasedCodebook(means);
            RunningSums sums = RunningSums.of(data, false).orElseThrow();
            RunningSums.Totals expected = sums.under(block -> brute(block, targets)[0], means.rows(), PLAIN);
            RunningSums.Totals found =
                    new WinnerSearch(targets, data, PLAIN).totals(sums).orElseThrow();
            assertThat(found.masses()).isEqualTo(expected.masses());
            assertThat(found.sums().values()).isEqualTo(expected.sums().values());
        }
    }

    @Test
    void rowsAreUploadedOnceAndOthersGiveWay() {
        try (Device device = new Device(info, "__kernel void none() {}");
                BufferCache cache = new BufferCache(device, 30)) {
            List<String> uploads = new ArrayList<>();
            for (String part : "a0 a1 a2 a3 a0 a1 a2 a3 b0 a1 a2 b0".split(" ")) {
                try (BufferCache.Entry entry = cache.take(part.substring(0, 1).intern(), part.charAt(1) - '0', 10)) {
                    Device.Buffer buffer = entry.filled(empty -> {
                        uploads.add(part);
                        empty.write(9, new int[] {part.hashCode()});
                    });
                    assertThat(buffer.read(9, 1)).containsExactly(part.hashCode());
                }
            }
            assertThat(uploads).containsExactly("a0", "a1", "a2", "a3", "a3", "b0");
        }
    }

    @Test
    void aFailureNamesTheCureAndTheNextSearchOpensTheDeviceAfresh() {
        Random random = new Random(4);
        try (GpuRunner runner = new GpuRunner(2, info, 1 << 24)) {
            Dataset data = data(Store.inMemory(blocks(matrix(3000, 5, Random::nextGaussian, random), true), runner));
            BiasedCodebook targets = new BiasedCodebook(matrix(9, 5, Random::nextGaussian, random));
            assertExact(data, targets);
            Device device = runner.shared().device;
            assertThatThrownBy(() -> device.allocate(1L << 44).clear(1L << 44))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(info.name())
                    .hasMessageContaining("use the engine \"local\"");
            assertExact(data, targets);
            assertThat(runner.shared().device).isNotSameAs(device);
        }
    }
}
