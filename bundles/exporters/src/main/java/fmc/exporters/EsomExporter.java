package fmc.exporters;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description("ESOM weights: the map's rows and columns, the vectors' length, then a line per reference vector.")
public record EsomExporter() implements Exporter {
    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        Plane plane = Plane.of(codebook.lattice());
        Plane.writeLine(out, "%" + plane.rows() + " " + plane.columns());
        Plane.writeLine(out, "%" + codebook.columns().size());
        for (int k = 0; k < codebook.vectors().rows(); k++) {
            Plane.writeLine(out, Plane.joined(codebook.vectors().row(k), "\t", "NaN"));
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "esom", extensions = "wts")
    public static final class Provider implements StageProvider {}
}
