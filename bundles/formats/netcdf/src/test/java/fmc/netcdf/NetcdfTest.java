package fmc.netcdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.netcdf.cf.Packing;
import fmc.netcdf.series.SeriesChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files and the right answers come from make.py, which reads the files with xarray. */
class NetcdfTest {
    private static final Path FILES = Path.of("src/test/resources");

    @TempDir
    Path folder;

    /** Files by name, and settings as in "level=500 months=1,2". */
    private static Sheet open(String files, String settings) {
        Map<String, String> given = new HashMap<>();
        Stream.of(settings.split(" "))
                .filter(setting -> !setting.isEmpty())
                .map(setting -> setting.split("=", 2))
                .forEach(parts -> given.put(parts[0], parts[1]));
        List<Source> sources = Stream.of(files.split(" "))
                .<Source>map(file -> new Netcdf(
                        FILES.resolve(file),
                        list(given.get("variable"), name -> name),
                        list(given.get("latitude"), Double::valueOf),
                        list(given.get("longitude"), Double::valueOf),
                        list(given.get("level"), Double::valueOf),
                        list(given.get("select"), entry -> entry),
                        list(given.get("months"), Integer::valueOf),
                        list(given.get("years"), Integer::valueOf),
                        given.get("along"),
                        given.containsKey("repeats")
                                ? SeriesChoice.Repeats.valueOf(
                                        given.get("repeats").toUpperCase(Locale.ROOT))
                                : null,
                        given.containsKey("invalid")
                                ? Packing.Invalid.valueOf(given.get("invalid").toUpperCase(Locale.ROOT))
                                : null))
                .toList();
        return ((Netcdf) sources.get(0)).openAll(sources, List.of(files.split(" ")));
    }

    private static <T> @Nullable List<T> list(@Nullable String text, Function<String, T> item) {
        return text == null ? null : Stream.of(text.split(",")).map(item).toList();
    }

    private static Block read(Sheet sheet) {
        List<Block> blocks = new ArrayList<>();
        sheet.feed(IntStream.range(0, sheet.idColumn()).toArray(), new int[] {sheet.idColumn()}, -1)
                .readBlocks(0, Runner.serial(), blocks::add);
        return blocks.get(0);
    }

    static Stream<String> cases() throws IOException {
        return Stream.of(Files.readString(FILES.resolve("expected.txt")).split("# "))
                .skip(1);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("cases")
    void datesAndValuesAreXarraysToTheLastBit(String text) {
        List<String> lines = text.lines().toList();
        String[] request = lines.get(0).split("\\|", -1);
        Block block = read(open(request[0].strip(), request[1].strip()));
        assertThat(block.rows()).as(lines.get(0)).isEqualTo(lines.size() - 1);
        for (int r = 0; r < block.rows(); r++) {
            String[] cells = lines.get(r + 1).split(" ", -1);
            assertThat(Objects.requireNonNull(block.texts().get("time"))[r].replace("T00:00:00", ""))
                    .as(lines.get(0))
                    .isEqualTo(cells[0]);
            assertThat(Arrays.toString(block.row(r)))
                    .as(lines.get(0))
                    .isEqualTo(Arrays.toString(Stream.of(cells)
                            .skip(1)
                            .mapToDouble(Double::parseDouble)
                            .toArray()));
        }
    }

    @Test
    void aRegionAcrossTheSeamRunsFromWestToEast() {
        Sheet sheet = open("levels.nc", "level=500 latitude=-10,40 longitude=260,100");
        assertThat(sheet.names())
                .containsExactly("t_30N_90W", "t_30N_0E", "t_30N_90E", "t_0.5S_90W", "t_0.5S_0E", "t_0.5S_90E", "time");
        assertThat(sheet.fields().get(0).longitude().orElseThrow().values()).containsExactly(-90, 0, 90);
    }

    @Test
    void anyDimensionCanGiveTheRows() {
        Block block = read(open("timeless.nc", "along=lat"));
        assertThat(block.texts().get("lat")).containsExactly("60", "30", "-0.5");
        assertThat(block.width()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeless.nc           | ''               | t(lat 3, lon 4) has no time axis
            two.nc                | ''               | choose one or more with data.variable: t(time 5, lat 3, lon 4); u(
            two.nc                | variable=t,v     | has no variable v
            wind.nc classic.nc    | ''               | has the variable t, and an earlier file has u
            wind.nc late.nc       | variable=t,u     | step 1 is 2000-02-27T12:00:00 for t but 2000-02-27T00:00:00 for u
            levels.nc             | ''               | has 3 values of plev: 85000, 50000, 20000 Pa; choose one or several with data.level
            levels.nc             | level=300        | has no plev 300
            classic.nc            | level=300        | has no levels
            cut-level.nc          | level=500        | has no levels to choose 500 from
            members.nc            | ''               | data.select
            classic.nc            | select=member=1  | has no dimension "member"
            classic.nc            | latitude=70,80   | has no cell in that region
            classic.nc            | years=1990       | has no time step in those months and years
            classic.nc early.nc   | ''               | has t for 2000-02-27T00:00:00, as
            classic.nc shifted.nc | ''               | is on another grid than
            noleap.nc 360-day.nc  | ''               | has the 360_day calendar, but
            ranged.nc             | ''               | valid_range
            lzf.nc                | ''               | compressed by lzf
            make.py               | ''               | is not a NetCDF file
            """)
    void aRefusalNamesItsCause(String files, String settings, String cause) {
        assertThatThrownBy(() -> read(open(files, settings)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic.nc", "records.nc", "cdf5.nc", "chunked.nc"})
    void aFileThatIsCutAnywhereSaysSo(String name) throws IOException {
        byte[] whole = Files.readAllBytes(FILES.resolve(name));
        // The last three bytes of a classic file may be padding.
        for (int length = 1; length < whole.length - 3; length += 1 + whole.length / 100) {
            String cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, length))
                    .toString();
            assertThatThrownBy(() -> open(cut, ""))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"records.nc", "levels.nc", "chunked.nc"})
    void aDamagedFileIsReadOrRefused(String name) throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] bytes = Files.readAllBytes(FILES.resolve(name));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                read(open(
                        Files.write(folder.resolve(name), bytes).toString(),
                        name.startsWith("levels") ? "level=500" : ""));
            } catch (InputException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
