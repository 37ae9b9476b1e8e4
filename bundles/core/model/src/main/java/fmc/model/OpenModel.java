package fmc.model;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import fmc.api.data.Block;
import fmc.api.data.Engine;
import fmc.api.data.Residence;
import fmc.api.data.Store;
import fmc.api.output.AppendingWriter;
import fmc.api.output.OutputTable;
import fmc.api.run.CodedRows;
import fmc.api.run.Members;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.source.Sheet;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.compute.search.provider.SearchDevice;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.config.json.Spelling;
import fmc.contracts.charts.ChartInput;
import fmc.contracts.charts.Charts;
import fmc.ingest.table.Table;
import fmc.model.files.AtomicFiles;
import fmc.model.files.FileContent;
import fmc.model.files.PartFolder;
import fmc.model.labels.CodeLabels;
import fmc.model.tables.ChosenWriter;
import fmc.model.time.TimeTables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The API's {@link Model}: it reads new data, applies a {@link BoundModel} to it, and hands the result to a writer.
 *
 * @param engine where files are read and worked on; null for this process
 * @param settings changes to how new data is read
 * @param origin the file that it was read from, if any
 * @param onNote is told what the user should know of new data, as it is read
 */
public record OpenModel(
        BoundModel model,
        SessionServices services,
        @Nullable Engine engine,
        List<Setting> settings,
        List<Path> origin,
        List<String> notes,
        Consumer<String> onNote)
        implements Model {
    /** A model that has just been trained. */
    public OpenModel(BoundModel model, SessionServices services) {
        this(model, services, null, List.of(), List.of(), List.of(), note -> {});
    }

    @Override
    public Model noting(Consumer<String> listener) {
        return new OpenModel(model, services, engine, settings, origin, notes, listener);
    }

    @Override
    public List<String> columns() {
        return model.contents().layout().columns();
    }

    @Override
    public FoldedChain chain() {
        return model.chain();
    }

    @Override
    public Codebook codebook(int branch) {
        Codebook own = model.labelledCodebook(branch, model.codebook(branch));
        CodeLabels known = model.codeLabels();
        return known.hasNames() && !known.hasLabels()
                ? new Codebook(
                        own.columns(),
                        own.vectors(),
                        own.lattice(),
                        Arrays.stream(known.clusters()).mapToObj(known::name).toList())
                : own;
    }

    @Override
    public Encoded encode(Matrix rows) {
        if (rows.columns() != columns().size()
                || !model.contents().layout().texts().isEmpty()) {
            throw new InputException(
                    "rows",
                    "the model takes " + columns().size() + " numbers and "
                            + model.contents().layout().texts().size() + " texts a row, not " + rows.columns()
                            + " numbers; give those, from a file if there are texts");
        }
        return new MemoryBlocks(model, rows).encode(services.runner());
    }

    @Override
    public void encode(List<Path> data, Set<Extra> extras, int top, @Nullable String writer, Output to) {
        ChosenWriter chosen = ChosenWriter.of(writer, to, services.binder());
        checkDevice(chosen.writer() instanceof AppendingWriter);
        if (chosen.writer() instanceof AppendingWriter appending && !data.isEmpty()) {
            if (top != 0 || !extras.isEmpty()) {
                throw new InputException(
                        "this format takes each row's code, cluster and position alone; write CSV or Parquet for --impute, --transmit or --top");
            }
            DataSettings files = newData().require(data);
            new AppendedFiles(new NewDataReader(model, services, null, settings, onNote), appending, chosen.extension())
                    .write(files, withinFence(to), inputs(files));
            return;
        }
        boolean array = chosen.writer().holdsOneArray();
        EncodedRows.check(model, extras, top, array);
        DataSettings source = newData().require(data);
        EncodedRows rows = EncodedRows.of(model, newData().read(source, false), extras, top, array);
        if ((rows.rows().isSparse() || chain().pipeline().residual().isPresent()) && onDevice()) {
            onNote.accept(
                    "the rows are encoded on the processor: the engine's device searches neither sparse rows nor a beam of residual levels");
        }
        OutputTable table = rows.table(source.files());
        Store store = rows.rows().store();
        if (store.residence() == Residence.CLUSTER && !array && withinFence(to) instanceof Output.ToFile named) {
            PartFolder.write(named.file(), chosen.extension(), inputs(source), store, () -> rows.parts(chosen));
        } else {
            write(to, source, chosen.content(table));
        }
    }

    private boolean onDevice() {
        return engine != null && services.engines().runner(engine) instanceof SearchDevice;
    }

    /** A device that cannot serve this model is refused. */
    private void checkDevice(boolean appends) {
        Pipeline pipeline = chain().pipeline();
        if ((appends || !pipeline.isWinnerTakeAll() || !(pipeline.error() instanceof SquaredError)) && onDevice()) {
            throw new InputException(
                    "engine",
                    "serves only tables of rows that each go to one code under the squared error; leave it out, to encode on the processor");
        }
    }

    @Override
    public Matrix decode(int[][] codes) {
        List<Matrix> codebooks = chain().state().codebooks();
        if (codes.length != codebooks.size()) {
            throw new InputException("codes", "give an array for each of the " + codebooks.size() + " branches");
        }
        for (int b = 0; b < codes.length; b++) {
            int size = codebooks.get(b).rows();
            if (codes[b].length != codes[0].length
                    || Arrays.stream(codes[b]).anyMatch(code -> code < -1 || code >= size)) {
                throw new InputException("codes." + b, "give a code from 0 to " + (size - 1) + " for each row");
            }
        }
        return model.decode(codes).values();
    }

    @Override
    public void decode(Path codes, @Nullable String writer, Output to) {
        ChosenWriter chosen = ChosenWriter.of(writer, to, services.binder());
        DataSettings source = newData().bind(Json.object("path", codes));
        if (source.sources().size() > 1) {
            throw new InputException(codes.toString(), "matches several files; give one");
        }
        Sheet sheet = source.sources().get(0).open(model.seed());
        write(to, source, chosen.content(new DecodedRows(model, sheet, sheet.place(), services.runner())));
    }

    @Override
    public void summarise(List<Path> data, Grouping grouping, @Nullable String writer, Output to) {
        ChosenWriter chosen = ChosenWriter.of(writer, to, services.binder());
        DataSettings source = newData().require(data);
        write(
                to,
                source,
                chosen.content(
                        switch (grouping) {
                            case COUNTS -> tables(newData().read(source, true)).counts();
                            case MEDIANS -> tables(newData().read(source, true)).medians();
                            case MEMBERS -> members(newData().read(source, true));
                            case STATISTICS -> new FileStatistics(newData()).table(source);
                            case MONTHS -> inTime(source).frequencies("month");
                            case SEASONS -> inTime(source).frequencies("season");
                            case YEARS -> inTime(source).frequencies("year");
                            case SPELLS -> inTime(source).spells();
                            case TRANSITIONS -> inTime(source).transitions();
                        }));
    }

    private TimeTables inTime(DataSettings source) {
        Table table = newData().read(source, true);
        return new GroupSummaries(model, table, model.assignments(model.transformAndCheck(table.rows()))).timeTables();
    }

    private GroupTables tables(Table table) {
        return new GroupSummaries(model, table, model.assignments(model.transformAndCheck(table.rows()))).tables();
    }

    private OutputTable members(Table table) {
        table.rows()
                .requireInMemory("", "a list of every code's members", "encode the rows, which gives each its code");
        return tables(table).perCode(true);
    }

    @Override
    public Members members(List<Path> data, int branch, int vector, long skip, int limit) {
        List<Matrix> codebooks = chain().state().codebooks();
        if (branch < 0
                || branch >= codebooks.size()
                || vector < 0
                || vector >= codebooks.get(branch).rows()) {
            throw new InputException("the model has no reference vector " + vector + " in the branch " + branch);
        }
        Table table = newData().read(newData().require(data), true);
        return new MemberFinder(table, model.assignments(model.transformAndCheck(table.rows())))
                .of(branch, vector, skip, limit, notes);
    }

    @Override
    public Map<String, Double> evaluate(List<Path> data) {
        return score(newData().read(newData().require(data), true)).metrics();
    }

    private ModelMetrics score(Table table) {
        return ModelMetrics.of(
                model, table, model.assignments(model.transformAndCheck(table.rows())), services.runner());
    }

    @Override
    public void evaluate(List<Path> data, Output to) {
        DataSettings source = newData().require(data);
        Table table = newData().read(source, true);
        ModelMetrics scores = score(table);
        JsonObject result =
                Json.object("metrics", scores.metrics(), "rows", table.rows().rows(), "notes", scores.notes());
        scores.agreement().ifPresent(agreement -> result.add("labels", agreement.toJson(model.codeLabels())));
        write(to, source, FileContent.of(result));
    }

    @Override
    public void sample(List<Path> data, Sampling sampling, long count, @Nullable String writer, Output to) {
        ChosenWriter chosen = ChosenWriter.of(writer, to, services.binder());
        DataSettings source = newData().require(data);
        write(
                to,
                source,
                chosen.content(
                        new SampledRows(model, newData().read(source, true).rows(), sampling, count)));
    }

    @Override
    public void export(@Nullable String exporter, @Nullable String branch, Output to) {
        List<String> branches = model.contents().branches();
        if (branch != null && !branches.contains(branch)) {
            throw new InputException(Spelling.unknown(
                    "branch",
                    branch,
                    branches.stream().filter(name -> !name.isEmpty()).toList()));
        }
        JsonElement stage = exporter != null
                ? Json.typed(exporter)
                : Json.of(to instanceof Output.ToFile named ? exporterFor(named.file()) : "csv");
        Exporter writer =
                services.binder().bind(Exporter.class, stage, "format").value();
        // A model that was asked for several codebooks gives an array with three axes, even if it has one.
        if (branch == null
                && (branches.size() > 1
                        || (writer.holdsSeveral() && chain().pipeline().sharesColumns()))) {
            if (!writer.holdsSeveral()) {
                throw new InputException("this model has a codebook for each branch; choose one of " + branches
                        + " with --branch, or write them all to a .npy file");
            }
            List<Codebook> all =
                    IntStream.range(0, branches.size()).mapToObj(this::codebook).toList();
            AtomicFiles.write(withinFence(to), origin, out -> writer.writeSeveral(all, out));
            return;
        }
        Codebook codebook = codebook(branch == null ? 0 : branches.indexOf(branch));
        AtomicFiles.write(withinFence(to), origin, out -> writer.write(codebook, out));
    }

    private String exporterFor(Path file) {
        return services.stages()
                .typeFor(Kind.EXPORTER, file)
                .orElseThrow(() -> new InputException(
                        file.toString(),
                        "has no known extension; give --format, or use one of "
                                + services.stages().extensions(Kind.EXPORTER)));
    }

    @Override
    public void report(List<Path> data, Output to) {
        DataSettings source = newData().find(data).orElse(null);
        String views = charts().views(chartInput(source));
        FileContent page = out -> charts().writePage(views, out);
        if (source == null) {
            AtomicFiles.write(withinFence(to), origin, page);
        } else {
            write(to, source, page);
        }
    }

    @Override
    public String views(List<Path> data) {
        return charts().views(chartInput(newData().find(data).orElse(null)));
    }

    @Override
    public String views(List<Path> data, String result) {
        Table table =
                newData().find(data).map(source -> newData().read(source, true)).orElse(null);
        return charts().views(ChartInputs.withResult(name(), model, table, Json.parseObject(result, "result.json")));
    }

    private String name() {
        return origin.isEmpty() ? "model" : ChartInputs.nameOf(origin.get(0));
    }

    private Charts charts() {
        return services.requireCharts();
    }

    private ChartInput chartInput(@Nullable DataSettings source) {

        return source == null
                ? ChartInputs.withoutRows(name(), model)
                : ChartInputs.withRows(name(), model, newData().read(source, true), services.runner());
    }

    @Override
    public void save(Path file) {
        save(new Output.ToFile(file));
    }

    @Override
    public void save(Output to) {
        services.write(to, model.contents().archive());
    }

    @Override
    public CodedRows apply(Sheet table, boolean scored) {
        Table read = newData().read(table, scored);
        BoundModel own = read.rows().rows() > Block.ROWS ? model.detached() : model;
        return new AppliedRows(own, read, own.assignments(own.transformAndCheck(read.rows())), services);
    }

    private NewDataReader newData() {
        return new NewDataReader(model, services, engine, settings, onNote);
    }

    private void write(Output to, DataSettings source, FileContent content) {
        AtomicFiles.write(withinFence(to), inputs(source), content);
    }

    private List<Path> inputs(DataSettings source) {
        return Stream.concat(origin.stream(), source.inputs()).toList();
    }

    private Output withinFence(Output to) {
        if (to instanceof Output.ToFile named) {
            services.fence().admit(named.file());
        }
        return to;
    }
}
