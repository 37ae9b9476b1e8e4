package fmc.report;

import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.contracts.charts.ChartInput;
import fmc.contracts.charts.Charts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The charts, and the page that holds them. */
@Component
public final class ChartService implements Charts {
    /** The views fill the line after this one. */
    private static final String MARKER = "<script type=\"application/json\" id=\"views\">";

    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
            script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:">
            <link rel="icon" href="data:,">
            <title>fmc report</title>
            """;

    private static final String BODY = """
            </style>
            <body class="fmc-report">
            <noscript>This report draws its charts with JavaScript. The same numbers are in the files beside it.</noscript>
            <script>
            """;

    private static final String FOOT = """
            </script>
            <script>fmcCharts.page(JSON.parse(document.getElementById("views").textContent));</script>
            </body>
            </html>
            """;

    @Override
    public String views(ChartInput input) {
        return ChartJson.print(RunViews.of(input));
    }

    @Override
    public String views(JsonObject study) {
        return ChartJson.print(StudyViews.of(study));
    }

    @Override
    public double[] uMatrix(Lattice lattice, Matrix vectors) {
        int[] pairs = Neighbours.pairs(lattice);
        return pairs.length == 0 ? new double[0] : BranchViews.uMatrix(vectors, pairs);
    }

    @Override
    public void writePage(String views, OutputStream out) throws IOException {
        out.write((HEAD + MARKER + "\n" + views + "\n</script>\n<style>\n").getBytes(StandardCharsets.UTF_8));
        try (InputStream style = style();
                InputStream script = script()) {
            style.transferTo(out);
            out.write(BODY.getBytes(StandardCharsets.UTF_8));
            out.write(script.readAllBytes());
        }
        out.write(FOOT.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Optional<String> viewsIn(Path page) {
        try (BufferedReader reader = Files.newBufferedReader(page)) {
            for (String line : (HEAD + MARKER).lines().toList()) {
                if (!line.equals(reader.readLine())) {
                    return Optional.empty();
                }
            }
            return Optional.ofNullable(reader.readLine());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public InputStream script() {
        return Objects.requireNonNull(ChartService.class.getResourceAsStream("/web/charts.js"));
    }

    @Override
    public InputStream style() {
        return Objects.requireNonNull(ChartService.class.getResourceAsStream("/web/charts.css"));
    }
}
