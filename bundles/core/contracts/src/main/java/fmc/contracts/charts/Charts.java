package fmc.contracts.charts;

import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Turns runs into views: JSON, which one script draws in the report and in the workbench. Any thread may call it. */
@ProviderType
public interface Charts {
    /** The name of the report in a run's folder. */
    String FILE = "report.html";

    /** The views of one run. */
    String views(ChartInput input);

    /** The views of a study, from its {@code name}, {@code experiment}, {@code runs} and {@code expect}. */
    String views(JsonObject study);

    /** The U-matrix that the views show: each vector's mean distance to its neighbours'. Empty if there are none. */
    double[] uMatrix(Lattice lattice, Matrix vectors);

    /** Writes views as a page that needs nothing else. */
    void writePage(String views, OutputStream out) throws IOException;

    /** The views in such a page, if the file is one. */
    Optional<String> viewsIn(Path page);

    /** The script, which defines {@code fmcCharts}. */
    InputStream script();

    /** Its style sheet. */
    InputStream style();
}
