package fmc.netcdf;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import fmc.formats.sheet.ColumnNames;
import fmc.netcdf.files.ClassicWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

@Description(
        "A NetCDF file. Each field keeps its name, coordinates and units, and gains the dimension \"code\". Other columns go into the variable \"codebook\".")
public record NetcdfExporter() implements Exporter {
    private static final String CODE = "code";

    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        Contents contents = new Contents(codebook);
        Set<String> others = new LinkedHashSet<>(codebook.columns());
        for (GridField field : codebook.fields()) {
            contents.add(field);
            field.columns().forEach(others::remove);
        }
        if (!others.isEmpty()) {
            contents.addColumns(List.copyOf(others));
        }
        contents.file.write(Map.of("Conventions", "CF-1.8", "source", "fmc"), out);
    }

    /** The file as it is put together. */
    private static final class Contents {
        final ClassicWriter file = new ClassicWriter();
        private final Codebook codebook;

        /** The variables that describe the codes. */
        private final List<String> ofCodes = new ArrayList<>();

        /** The file's name for each dimension and coordinate, by all that describes it, so that fields share those that are equal. */
        private final Map<List<?>, String> shared = new HashMap<>();

        Contents(Codebook codebook) {
            this.codebook = codebook;
            int size = codebook.vectors().rows();
            file.addDimension(CODE, size);
            file.addIntegers(CODE, CODE, IntStream.range(0, size).toArray());
            Lattice lattice = codebook.lattice();
            for (int a = 0; a < lattice.coordinates().size(); a++) {
                int axis = a;
                String name = free("map_" + lattice.coordinates().get(axis));
                if (lattice instanceof RegularLattice regular) {
                    file.addIntegers(
                            name,
                            CODE,
                            IntStream.range(0, size)
                                    .map(k -> regular.indices(k)[axis])
                                    .toArray());
                } else {
                    file.addReals(
                            name,
                            List.of(CODE),
                            Map.of(),
                            IntStream.range(0, size)
                                    .mapToDouble(k -> lattice.position(k)[axis])
                                    .toArray());
                }
                ofCodes.add(name);
            }
            if (!codebook.labels().isEmpty()) {
                file.addTexts("label", CODE, codebook.labels());
                ofCodes.add("label");
            }
        }

        void add(GridField field) {
            Map<String, String> renamed = new LinkedHashMap<>();
            for (Dimension dimension : field.dimensions()) {
                List<Double> positions =
                        field.axis(dimension.name()).map(Contents::values).orElse(List.of());
                String name = shared.computeIfAbsent(List.of(dimension, positions), key -> free(dimension.name()));
                file.addDimension(name, dimension.size());
                renamed.put(dimension.name(), name);
            }
            List<String> auxiliary = new ArrayList<>();
            for (Coordinate coordinate : field.coordinates()) {
                List<String> along = coordinate.dimensions().stream()
                        .map(name -> renamed.getOrDefault(name, name))
                        .toList();
                boolean axis = field.axis(coordinate.name()).isPresent();
                String name = axis
                        ? along.get(0)
                        : shared.computeIfAbsent(
                                List.of(coordinate.name(), along, values(coordinate)), key -> free(coordinate.name()));
                file.addReals(name, along, coordinate.attributes(), coordinate.values());
                if (!axis) {
                    auxiliary.add(name);
                }
            }
            addVectors(
                    field.name(), renamed.values(), field.attributes(), auxiliary, field.indicesIn(codebook.columns()));
        }

        void addColumns(List<String> columns) {
            String dimension = free("column");
            file.addDimension(dimension, columns.size());
            file.addTexts(dimension, dimension, columns);
            addVectors(
                    "codebook",
                    List.of(dimension),
                    Map.of(),
                    List.of(),
                    ColumnNames.indices(columns, codebook.columns()));
        }

        /** A cell whose column is −1 is missing. */
        private void addVectors(
                String name,
                Collection<String> dimensions,
                Map<String, String> about,
                List<String> auxiliary,
                int[] columns) {
            Matrix vectors = codebook.vectors();
            double[] values = new double[Math.multiplyExact(vectors.rows(), columns.length)];
            Arrays.setAll(
                    values,
                    i -> columns[i % columns.length] < 0
                            ? Double.NaN
                            : vectors.get(i / columns.length, columns[i % columns.length]));
            Map<String, Object> attributes = new HashMap<>(about);
            attributes.put("_FillValue", Double.NaN);
            if (ofCodes.size() + auxiliary.size() > 0) {
                attributes.put(
                        "coordinates",
                        Stream.concat(ofCodes.stream(), auxiliary.stream()).collect(Collectors.joining(" ")));
            }
            file.addReals(
                    free(name),
                    Stream.concat(Stream.of(CODE), dimensions.stream()).toList(),
                    attributes,
                    values);
        }

        private static List<Double> values(Coordinate coordinate) {
            return Arrays.stream(coordinate.values()).boxed().toList();
        }

        /** A name that the format allows, and that nothing has yet. */
        private String free(String wanted) {
            String stem = wanted.replaceAll("[/\\s]", "_");
            String name = stem;
            for (int repeat = 2; file.has(name); repeat++) {
                name = stem + "_" + repeat;
            }
            return name;
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "netcdf", extensions = "nc")
    public static final class Provider implements StageProvider {}
}
