package fmc.exporters;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import fmc.formats.arrays.Npy;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description("A NumPy array of float64, with a row per reference vector.")
public record NpyExporter() implements Exporter {
    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        Npy.write(out, codebook.vectors());
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "npy", extensions = "npy")
    public static final class Provider implements StageProvider {}
}
