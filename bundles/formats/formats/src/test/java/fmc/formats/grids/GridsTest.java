package fmc.formats.grids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridsTest {
    private static GridField field(String units, double[] lat, double[] lon) {
        return new GridField(
                "t",
                Map.of("units", units),
                List.of(new Dimension("lat", lat.length), new Dimension("lon", lon.length)),
                List.of(position("lat", List.of("lat"), lat), position("lon", List.of("lon"), lon)),
                Collections.nCopies(lat.length * lon.length, ""));
    }

    private static Coordinate position(String name, List<String> along, double[] values) {
        return new Coordinate(
                name, Map.of("units", name.equals("lat") ? "degrees_north" : "degrees_east"), along, values);
    }

    private static double[] steps(double first, double step, int count) {
        return IntStream.range(0, count).mapToDouble(i -> first + step * i).toArray();
    }

    @Test
    void areasAreSharesOfTheSphere() {
        double[] areas = CellAreas.of(field("", steps(90, -30, 7), steps(0, 90, 4)));
        // The cap beyond 75 degrees is (1 - sin 75) / 2 of the sphere.
        assertThat(areas[0] / 7).isCloseTo((1 - Math.sin(Math.toRadians(75))) / 2, within(1e-12));
        assertThat(areas[4] / areas[12]).isCloseTo(Math.cos(Math.toRadians(60)), within(1e-12));
    }

    @Test
    void aCurvilinearGridHasTheAreasOfTheSameCellsOnAxes() {
        GridField plain = field("", steps(30, 0.1, 300), steps(359, 0.1, 20));
        List<String> both = List.of("lat", "lon");
        GridField curved = new GridField(
                "t",
                Map.of(),
                plain.dimensions(),
                plain.coordinates().stream()
                        .map(axis -> position(axis.name(), both, plain.byCell(axis)))
                        .toList(),
                plain.columns());
        assertThat(CellAreas.of(curved)).containsExactly(CellAreas.of(plain), within(1e-5));
    }

    @Test
    void cellsAreFoundWhereverTheAxesStart() {
        GridField first = field("m s-1", steps(10, -10, 2), steps(0, 120, 3));
        assertThat(new GridMatch(first, field("m/s", steps(0.001, 10, 2), steps(-120, 120, 3)), "b", "a").cells())
                .containsExactly(4, 5, 3, 1, 2, 0);
        assertThatThrownBy(() -> new GridMatch(first, field("m/s", steps(1, 10, 2), steps(0, 120, 3)), "b", "a"))
                .hasMessageContaining("another grid");
        assertThatThrownBy(() -> new GridMatch(first, field("knots", steps(0, 10, 2), steps(0, 120, 3)), "b", "a"))
                .hasMessageContaining("in knots");
    }

    @ParameterizedTest
    @CsvSource({
        "Pa, Pascals, true",
        "hPa, millibars, true",
        "Pa, hPa, false",
        "degK, K, true",
        "K, degrees_C, false",
        "deg C, Celsius, true",
        "m**2 s**-2, m2/s2, true",
        "m, m2 s-2, false",
        "kg m-2 s-1, kg/m^2/s, true",
        "mm/day, mm d-1, true",
        "'', Pa, true",
        "1, %, false"
    })
    void unitsAreComparedAndNotTheirSpellings(String first, String second, boolean alike) {
        assertThat(UnitSpelling.areAlike(first, second)).isEqualTo(alike);
    }
}
