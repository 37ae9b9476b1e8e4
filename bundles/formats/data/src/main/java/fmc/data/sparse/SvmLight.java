package fmc.data.sparse;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.data.text.TextFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads svmlight or LIBSVM rows, each a label and then index:value pairs. The rows stay sparse, and the column with the index 7 is called x7.")
public record SvmLight(
        @Param("The file") Path path,

        @Param(
                value = "The index of the first column; left out, 0 if the file uses it, and 1 otherwise",
                otherwise = "null",
                min = 0,
                max = 1)
        @Nullable
        Integer firstIndex,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding)
        implements Source {
    @Override
    public Sheet open(long seed) {
        return SvmLightSheet.open(TextFile.of(path, encoding), firstIndex);
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "svmlight",
            extensions = {"svm", "svmlight", "libsvm", "svm.gz", "svmlight.gz", "libsvm.gz"})
    public static final class Provider implements StageProvider {}
}
