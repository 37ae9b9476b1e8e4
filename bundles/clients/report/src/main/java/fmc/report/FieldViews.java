package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.codes.Codebook;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A codebook's fields, as a picture for each code. */
final class FieldViews {
    static final int MOST_CODES = 1024;
    private static final int MOST_PLANES = 12;

    /** The level of a missing value. */
    private static final int MISSING = 65_535;

    private FieldViews() {}

    /** The planes to draw. There are none unless fields hold all the columns, since the other charts are then left out. */
    static List<FieldPlane> planes(Codebook codebook) {
        Set<String> cells = new HashSet<>();
        codebook.fields().forEach(field -> cells.addAll(field.columns()));
        return cells.containsAll(codebook.columns())
                ? codebook.fields().stream()
                        .flatMap(FieldPlane::of)
                        .limit(MOST_PLANES)
                        .toList()
                : List.of();
    }

    /** With at most about so many values in all. */
    static JsonArray of(Codebook codebook, List<FieldPlane> planes, int[] codes, int budget) {
        JsonArray views = new JsonArray();
        for (FieldPlane plane : planes) {
            int stride = (int) Math.ceil(Math.sqrt((double) plane.cells() * codes.length * planes.size() / budget));
            views.add(of(codebook, plane, codes, stride));
        }
        return views;
    }

    private static JsonObject of(Codebook codebook, FieldPlane plane, int[] codes, int stride) {
        int[] columnOfCell = plane.field().indicesIn(codebook.columns());
        int[] across = plane.x().indices(stride);
        int[] columns = Arrays.stream(plane.y().indices(stride))
                .flatMap(y -> Arrays.stream(across)
                        .map(x -> columnOfCell[
                                plane.start()
                                        + y * plane.y().step()
                                        + x * plane.x().step()]))
                .toArray();
        double[] values = new double[codes.length * columns.length];
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < values.length; i++) {
            int column = columns[i % columns.length];
            values[i] = column < 0 ? Double.NaN : codebook.vectors().get(codes[i / columns.length], column);
            low = values[i] < low ? values[i] : low;
            high = values[i] > high ? values[i] : high;
        }
        ByteBuffer levels = ByteBuffer.allocate(Character.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            levels.putChar(
                    (char) (Double.isNaN(value) ? MISSING : Math.round((value - low) / (high - low) * (MISSING - 1))));
        }
        JsonObject json = new JsonObject();
        json.addProperty("name", plane.name());
        json.addProperty(
                "title",
                plane.field()
                        .attributes()
                        .getOrDefault("long_name", plane.field().name()));
        json.addProperty("units", plane.field().units());
        json.add("codes", ChartJson.whole(codes));
        json.add("x", axis(plane.x(), stride));
        json.add("y", axis(plane.y(), stride));
        json.addProperty("stride", stride);
        json.addProperty("aspect", plane.aspect());
        json.add("extent", ChartJson.exact(low <= high ? new double[] {low, high} : new double[2]));
        json.addProperty("levels", Base64.getEncoder().encodeToString(levels.array()));
        return json;
    }

    private static JsonObject axis(FieldPlane.PlaneAxis axis, int stride) {
        JsonObject json = new JsonObject();
        json.addProperty("name", axis.name());
        json.addProperty("units", axis.units());
        json.add(
                "values",
                ChartJson.rounded(Arrays.stream(axis.indices(stride))
                        .mapToDouble(i -> axis.values()[i])
                        .toArray()));
        return json;
    }
}
