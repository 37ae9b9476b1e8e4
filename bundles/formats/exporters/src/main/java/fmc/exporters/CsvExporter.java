package fmc.exporters;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import fmc.formats.writing.CsvBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description("A header of column names, then a line per reference vector.")
public record CsvExporter() implements Exporter {
    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        CsvBuilder csv = new CsvBuilder().header(codebook.columns());
        for (int k = 0; k < codebook.vectors().rows(); k++) {
            csv.numbers(codebook.vectors().row(k)).endRow().drainTo(out);
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "csv", extensions = "csv")
    public static final class Provider implements StageProvider {}
}
