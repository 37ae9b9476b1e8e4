package fmc.api.run;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.source.Sheet;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Work on one fixed set of stages, for one thread at a time. It keeps the last table that it read, so open a new one to
 * see a changed file. Its jobs and models work until it is closed. Faults in the input throw {@link InputException},
 * and failed writes {@link UncheckedIOException}.
 */
@ProviderType
public interface Session extends AutoCloseable {
    /** Every stage, by kind and then by type. */
    List<StageInfo> stages();

    /** A message for each stage that is declared wrongly, and so is left out of the lists and the schema. */
    List<String> brokenStages();

    /**
     * Makes a stage on its own, as an experiment would.
     *
     * @param settings its parameters that have no default or should differ from it, each as {@code PATH=VALUE}
     */
    Object stage(StageInfo stage, List<String> settings);

    /** Every stage, as a JSON array. */
    String stagesAsJson();

    /** The JSON Schema of an experiment with these stages. */
    String schema();

    /**
     * The files that some names and patterns stand for, to give to {@link Wishes} or to a {@link Model}. On Windows a
     * pattern cannot be a {@code Path}, so it has to pass through here. {@code -} stands for standard input.
     */
    List<Path> files(List<String> patterns);

    /** Looks at the data and writes a good experiment for it, telling the listener what it chose. */
    Experiment advise(Wishes wishes, Listener listener);

    /** Binds every run of an experiment to its stages, without reading the data. */
    Job prepare(Experiment experiment);

    /**
     * The same for a table that the caller holds, which takes the place of the experiment's source. The roles and checks
     * under {@code data} apply to it as to a file. Its rows stay in this process, whatever the engine.
     */
    Job prepare(Experiment experiment, Sheet table);

    /**
     * Keeps other sessions and processes out of a folder. A job does that while it runs, so this is for a caller that
     * has work to do first, or several jobs.
     *
     * @throws InputException if the folder is in use, or cannot be written
     */
    Reservation reserve(Path folder);

    /** Trains on rows in memory, which take the place of the experiment's {@code data}. NaN is a missing value. */
    Model train(Experiment experiment, Matrix rows);

    /**
     * Trains one model on a table that the caller holds, as {@link #prepare(Experiment, Sheet)} would. It writes nothing,
     * and scores nothing until it is asked to.
     *
     * @param files numbers that stand in for the files that stages name, such as a start's {@code path}, by those names
     */
    Fit fit(Experiment experiment, Sheet table, Map<String, MatrixFile> files, Listener listener);

    /**
     * Opens a saved model, or the one in a run's folder.
     *
     * @param settings changes such as {@code pipeline.kernels.0.flip=0.1}, under {@code pipeline}, {@code data}, {@code
     *     metrics}, {@code seed} or {@code engine}. Files are read in this process unless an engine is set here
     */
    Model load(Path model, List<String> settings);

    /** The same for the bytes that {@link Model#save(Output)} wrote. */
    Model load(byte[] model, List<String> settings);

    /**
     * Prepares to write a run's folder again with other clusters, and without training. The tables and charts that need
     * rows are left out, with a note, unless the training data is still where it was and as it was.
     *
     * @param model a run's folder, or a saved model
     */
    Job regroup(Path model, Regrouping change);

    /** Names the stage that caused a failure, and its bundle, if a stage did. */
    Optional<String> blame(Throwable failure);

    @Override
    void close();
}
