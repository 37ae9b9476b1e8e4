package fmc.data.fcs;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.DataFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads the events of an FCS 2.0-3.2 file. Columns go by channel or marker name; clocks and counters are not trained on unless asked for.")
public record Fcs(
        @Param("The file") Path path,

        @Param(
                value = "Whether to undo logarithmic amplification and gain, or else keep the stored numbers",
                otherwise = "true")
        boolean linearise,

        @Param(
                value = "Which data set to read, from 0, in a file that holds several",
                otherwise = "null",
                min = 0,
                max = 10_000)
        @Nullable
        Integer dataset,

        @Param(
                value = "Which offsets of the events to trust, in a file whose header and keywords disagree",
                otherwise = "null")
        @Nullable
        Offsets offsets)
        implements Source {
    /** The segments of a file that say where its events are. */
    public enum Offsets {
        HEADER,
        TEXT
    }

    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        return FcsSheet.of(file, keywords(file), linearise, offsets);
    }

    /** The keywords of the chosen data set. */
    Keywords keywords(DataFile file) {
        Keywords keywords = Keywords.read(file, 0);
        if (dataset == null && keywords.next() > 0) {
            throw file.fault("holds several data sets; choose one with \"dataset\", counted from 0");
        }
        for (int passed = 0; dataset != null && passed < dataset; passed++) {
            if (keywords.next() == 0) {
                throw file.fault("has no data set " + dataset + "; set \"dataset\" to at most " + passed);
            }
            keywords = Keywords.read(file, keywords.next());
        }
        return keywords;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "fcs",
            extensions = {"fcs", "lmd"})
    public static final class Provider implements StageProvider {}
}
