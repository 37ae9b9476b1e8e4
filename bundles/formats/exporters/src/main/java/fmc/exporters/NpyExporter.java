package fmc.exporters;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import fmc.formats.arrays.Npy;
import fmc.formats.arrays.NumberType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "A NumPy array of float64, with a row per reference vector. Several codebooks make one array of branches by vectors by columns, padded with NaN.")
public record NpyExporter() implements Exporter {
    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        Npy.write(out, codebook.vectors());
    }

    @Override
    public boolean holdsSeveral() {
        return true;
    }

    @Override
    public void writeSeveral(List<Codebook> codebooks, OutputStream out) throws IOException {
        List<Matrix> all = codebooks.stream().map(Codebook::vectors).toList();
        int size = all.stream().mapToInt(Matrix::rows).max().orElseThrow();
        double[] padded =
                new double[all.stream().mapToInt(Matrix::columns).max().orElseThrow()];
        Npy.writeHeader(out, NumberType.F8, all.size(), size, padded.length);
        for (Matrix vectors : all) {
            for (int k = 0; k < size; k++) {
                Arrays.fill(padded, Double.NaN);
                if (k < vectors.rows()) {
                    System.arraycopy(vectors.row(k), 0, padded, 0, vectors.columns());
                }
                out.write(NumberType.F8.bytesOf(padded));
            }
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "npy", extensions = "npy")
    public static final class Provider implements StageProvider {}
}
