package fmc.model;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.output.AppendingWriter;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.api.run.Output;
import fmc.api.source.Sheet;
import fmc.api.train.Encoded;
import fmc.config.binding.DataSettings;
import fmc.ingest.sources.DataOrigin;
import fmc.model.files.AtomicFiles;
import fmc.model.files.FileContent;
import fmc.model.labels.Assignments;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.Batches;
import fmc.model.tables.PlotPoints;
import fmc.model.tables.SmallTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** Writes each of {@code encode}'s inputs again, with its rows' codes. It holds the rows of one file at a time. */
final class AppendedFiles {
    private final BoundModel model;
    private final NewDataReader reader;
    private final AppendingWriter writer;
    private final String extension;
    private final PlotPoints points;
    private final List<OutputColumn> columns;

    AppendedFiles(NewDataReader reader, AppendingWriter writer, String extension) {
        this.reader = reader;
        this.writer = writer;
        this.extension = "." + extension;
        model = reader.model();
        points = new PlotPoints(
                model.chain().receiver(0), model.chain().state().codebooks().get(0));
        columns = new ArrayList<>(model.codeColumns());
        if (model.codeLabels().hasClusters()) {
            columns.add(OutputColumn.integer("cluster", model.codeLabels().clusterCount() - 1L));
        }
        columns.addAll(points.columns());
    }

    /** One input may go to a stream, or to a name with the format's extension. Any other name is a folder's. */
    void write(DataSettings data, Output to, List<Path> inputs) {
        if (data.isPiped()) {
            throw new InputException(
                    "a pipe cannot be written again under its name; save it to a file, or write CSV or Parquet");
        }
        Map<String, DataSettings> files = NewDataReader.byFile(data);
        if (to instanceof Output.ToFile named
                && (Files.isDirectory(named.file())
                        || !hasExtension(named.file().toString()))) {
            AtomicFiles.requireWritableFolder(named.file());
            Map<Path, FileContent> contents = new LinkedHashMap<>();
            files.forEach((name, file) -> {
                Path target = reader.services().fence().admit(named.file().resolve(renamed(name)));
                AtomicFiles.refuseInputs(target, inputs);
                if (contents.put(target, content(file)) != null) {
                    throw new InputException(target.toString(), "would be written for two inputs; rename one of them");
                } else if (Files.exists(target) && !writer.wrote(target)) {
                    throw new InputException(
                            target.toString(),
                            "was not written by fmc, and would be lost; give another folder as --out");
                }
            });
            AtomicFiles.write(contents);
        } else if (files.size() == 1) {
            AtomicFiles.write(to, inputs, content(data));
        } else {
            throw new InputException("each of the " + files.size()
                    + " inputs is written again as a file of its own; give a folder as --out, with --format "
                    + extension.substring(1));
        }
    }

    private boolean hasExtension(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    /** An input's name, with the folders that tell it from the others, and with the format's extension. */
    private String renamed(String name) {
        String inside = StreamSupport.stream(Path.of(name).normalize().spliterator(), false)
                .map(Path::toString)
                .filter(part -> !part.equals(".."))
                .collect(Collectors.joining("/"));
        return hasExtension(inside)
                ? inside
                : inside.replaceFirst("(?i)(?<=[^/])(\\.[a-z]\\w*)?(\\.gz)?$", "") + extension;
    }

    private FileContent content(DataSettings file) {
        return out -> writer.append(
                new AppendingWriter.Original(
                        file.sources().get(0), () -> NewDataReader.unlessEmpty(() -> numbers(file))),
                NewDataReader.unlessEmpty(() -> reader.read(file, false))
                        .<OutputTable>map(table -> new Added(model.transformAndCheck(table.rows())))
                        .orElseGet(() -> new SmallTable(columns, new BatchBuilder(0, columns.size()).build())),
                model.codeLabels().allNames(),
                out);
    }

    private Dataset numbers(DataSettings file) {
        Sheet sheet = DataOrigin.of(
                        file, model.seed(), List.of(), model.contents().layout())
                .open()
                .get(0);
        int[] numbers = IntStream.range(0, sheet.names().size())
                .filter(c -> !sheet.isText(c))
                .toArray();
        return new Dataset(
                Arrays.stream(numbers).mapToObj(sheet.names()::get).toList(),
                reader.services().runner().keep(sheet.feed(numbers, new int[0], -1)));
    }

    /** The columns that are added to one file, whose transformed rows are in this process. */
    private final class Added implements OutputTable {
        private final Dataset rows;

        Added(Dataset rows) {
            this.rows = rows;
        }

        @Override
        public List<OutputColumn> columns() {
            return columns;
        }

        @Override
        public long rows() {
            return rows.rows();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            Batches.drain(done -> rows.inOrder(block -> function.apply(batch(block)), done), results);
        }

        private RowBatch batch(Block block) {
            Encoded encoded = model.chain().encode(rows, block, model.seed());
            int[] vectors = Assignments.vectorsOf(model.chain(), encoded)[0];
            int[] clusters = model.codeLabels().clusters();
            RandomGenerator random = Seeds.stream(model.seed(), "plot", block.first());
            BatchBuilder batch = new BatchBuilder(block.rows(), columns.size());
            for (int r = 0; r < vectors.length; r++) {
                for (int[] branch : encoded.codes()) {
                    batch.integer(branch[r]);
                }
                if (clusters.length > 0) {
                    batch.integer(vectors[r] < 0 ? -1 : clusters[vectors[r]]);
                }
                points.add(vectors[r], random, batch);
            }
            return batch.build();
        }
    }
}
