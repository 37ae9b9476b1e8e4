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

@Description("A SOM_PAK codebook, with each code's label, and with the columns' names if none holds a space.")
public record SomPakExporter() implements Exporter {
    @Override
    public void write(Codebook codebook, OutputStream out) throws IOException {
        FlatLattice plane = FlatLattice.of(codebook.lattice());
        FlatLattice.writeLine(
                out,
                codebook.columns().size() + (plane.hexagonal() ? " hexa " : " rect ") + plane.columns() + " "
                        + plane.rows() + " gaussian");
        if (codebook.columns().stream().allMatch(name -> name.matches("\\S+"))) {
            FlatLattice.writeLine(out, "#n " + String.join(" ", codebook.columns()));
        }
        for (int k = 0; k < codebook.vectors().rows(); k++) {
            String label = codebook.labels().isEmpty()
                    ? ""
                    : " " + codebook.labels().get(k).replaceAll("[\\s=]", "_");
            FlatLattice.writeLine(out, FlatLattice.joined(codebook.vectors().row(k), " ", "x") + label);
        }
    }

    @Component
    @Stage(kind = Kind.EXPORTER, type = "som-pak", extensions = "cod")
    public static final class Provider implements StageProvider {}
}
