package fmc.netcdf;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.SeriesSource;
import fmc.netcdf.cf.GridChoice;
import fmc.netcdf.cf.Packing;
import fmc.netcdf.cf.VariableChoice;
import fmc.netcdf.series.SeriesChoice;
import fmc.netcdf.series.SeriesReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads NetCDF fields by the CF conventions, with a row for each time step and a column for each cell. The date is the id. Many files make one series, in the order of their dates.")
public record Netcdf(
        @Param("The file: classic, 64-bit or NetCDF-4") Path path,

        @Param(
                value = "The variables to read, if there are several; \"msl=psl\" reads psl under the name msl",
                otherwise = "null")
        @Nullable
        List<String> variable,

        @Param(value = "The region's two limits, in degrees north", otherwise = "null", min = -90, max = 90) @Nullable
        List<Double> latitude,

        @Param(
                value = "The region's west and east limits, in degrees east; it may cross 0 or 180",
                otherwise = "null",
                min = -360,
                max = 720)
        @Nullable
        List<Double> longitude,

        @Param(value = "The levels to read, by their values; pressures in Pa may be given in hPa", otherwise = "null")
        @Nullable
        List<Double> level,

        @Param(value = "One value for each further dimension, as in \"member=3\"", otherwise = "null") @Nullable
        List<String> select,

        @Param(value = "The months to read", otherwise = "null", min = 1, max = 12) @Nullable
        List<Integer> months,

        @Param(value = "The first and the last year to read", otherwise = "null") @Nullable
        List<Integer> years,

        @Param(value = "The dimension whose steps are the rows; left out, that of time", otherwise = "null") @Nullable
        String along,

        @Param(
                value =
                        "Whether to keep the first step of a date that comes again, or all as series that follow each other; left out, it is refused",
                otherwise = "null")
        SeriesChoice.@Nullable Repeats repeats,

        @Param(
                value =
                        "Whether a value outside its variable's valid range is missing or is kept; left out, it is refused",
                otherwise = "null")
        Packing.@Nullable Invalid invalid)
        implements SeriesSource {

    public Netcdf {
        if (latitude != null && latitude.size() != 2) {
            throw new InputException("latitude", "give two limits, as in [30, 70]");
        } else if (longitude != null && longitude.size() != 2) {
            throw new InputException("longitude", "give the west and the east limit, as in [-30, 40]");
        } else if (years != null && years.size() > 2) {
            throw new InputException("years", "give the first and the last, as in [1991, 2020]");
        }
        requireDistinct(
                "variable",
                orNone(variable).stream().map(VariableChoice::nameOf).toList());
        requireDistinct("level", orNone(level));
        selection(orNone(select));
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    private static void requireDistinct(String parameter, List<?> entries) {
        if (Set.copyOf(entries).size() < entries.size()) {
            throw new InputException(parameter, "has an entry twice; give each once");
        }
    }

    private static Map<String, Double> selection(List<String> entries) {
        Map<String, Double> values = new HashMap<>();
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            if (parts.length < 2
                    || !Cells.isNumber(parts[1].strip())
                    || values.put(parts[0].strip(), Double.valueOf(parts[1])) != null) {
                throw new InputException(
                        "select",
                        "give each dimension once, with a number, as in \"member=3\"; not " + Cells.show(entry));
            }
        }
        return values;
    }

    @Override
    public Sheet open(long seed) {
        return openAll(List.of(this), List.of(path.toString()));
    }

    @Override
    public Sheet openAll(List<Source> sources, List<String> files) {
        GridChoice grid = new GridChoice(orNone(latitude), orNone(longitude), orNone(level), selection(orNone(select)));
        return SeriesReader.open(
                sources.stream().map(source -> ((Netcdf) source).path).toList(),
                files,
                new SeriesChoice(orNone(variable), along, grid, orNone(months), orNone(years), repeats, invalid));
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "netcdf",
            extensions = {"nc", "nc4", "cdf", "netcdf"})
    public static final class Provider implements StageProvider {}
}
