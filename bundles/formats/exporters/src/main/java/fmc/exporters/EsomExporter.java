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
        FlatLattice plane = FlatLattice.of(codebook.lattice());
        FlatLattice.writeLine(out, "%" + plane.rows() + " " + plane.columns());
        FlatLattice.writeLine(out, "%" + codebook.columns().size());
        for (int k = 0; k < codebook.vectors().rows(); k++) {
            FlatLattice.writeLine(out, FlatLattice.joined(codebook.vectors().row(k), "\t", "NaN"));
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "esom", extensions = "wts")
    public static final class Provider implements StageProvider {}
}
