package fmc.cli;

import fmc.api.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code fmc train} that say how many codes there are, and how they are arranged. */
final class CodebookOptions {
    @Option(names = "--map", paramLabel = "RxC", description = "A map with so many rows and columns of hexagons.")
    @Nullable
    String map;

    @Option(
            names = "--codes",
            paramLabel = "K",
            description = "A plain quantiser with so many codes, instead of a map.")
    @Nullable
    Integer codes;

    @Option(
            names = "--product",
            paramLabel = "MxK",
            description = "A product quantiser: M codebooks of K codes share the columns out.")
    @Nullable
    String product;

    @Option(names = "--rotate", description = "With --product, also learn a rotation of the rows, as OPQ does.")
    boolean rotate;

    @Option(
            names = "--residual",
            paramLabel = "MxK",
            description = "A residual quantiser: each of M codebooks of K codes quantises what the earlier ones left.")
    @Nullable
    String residual;

    /** Refuses options that contradict each other. */
    void check() {
        if (codes != null && (map != null || codes < 1)) {
            throw new InputException(
                    "--codes", "must be at least 1, and takes the place of --map; give one of the two");
        } else if (product != null && (map != null || codes != null)) {
            throw new InputException("--product", "takes the place of --map and --codes; give one of them");
        } else if (residual != null && (map != null || codes != null || product != null)) {
            throw new InputException("--residual", "takes the place of --map, --codes and --product; give one of them");
        } else if (rotate && product == null) {
            throw new InputException(
                    "--rotate", "turns the rows for a product quantiser; add --product, as in --product 8x256");
        }
    }

    /** The map's rows and columns, or nothing. */
    List<Integer> shape() {
        return map == null ? List.of() : pair("--map", map, "rows and columns, as in 10x15");
    }

    /** The size of each codebook of a quantiser, or 0 for a map. */
    int size() {
        return codes != null ? codes : several().map(both -> both.get(1)).orElse(0);
    }

    /** What makes one codebook into several. */
    List<String> settings() {
        List<String> settings = new ArrayList<>();
        several().ifPresent(both -> settings.add("pipeline.branches=" + both.get(0)));
        if (rotate) {
            settings.add("pipeline.coupling=rotation");
        } else if (residual != null) {
            settings.add("pipeline.coupling=residual");
        }
        return settings;
    }

    private Optional<List<Integer>> several() {
        return Optional.ofNullable(product)
                .map(text -> counts("--product", text))
                .or(() -> Optional.ofNullable(residual).map(text -> counts("--residual", text)));
    }

    private static List<Integer> counts(String option, String text) {
        List<Integer> both = pair(option, text, "codebooks and the codes in each, as in 8x256");
        if (both.contains(0)) {
            throw new InputException(option, "needs at least one codebook and one code, as in 8x256");
        }
        return both;
    }

    private static List<Integer> pair(String option, String text, String meaning) {
        Matcher sides = Pattern.compile("(\\d{1,9}) *[xX×] *(\\d{1,9})").matcher(text);
        if (!sides.matches()) {
            throw new InputException(option, "must be " + meaning + ", not " + text);
        }
        return List.of(Integer.valueOf(sides.group(1)), Integer.valueOf(sides.group(2)));
    }
}
