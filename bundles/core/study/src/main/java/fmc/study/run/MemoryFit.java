package fmc.study.run;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.run.Fit;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.train.Encoded;
import fmc.compute.search.SearchSession;
import fmc.contracts.charts.Charts;
import fmc.ingest.TableReader;
import fmc.ingest.table.Table;
import fmc.model.AppliedRows;
import fmc.model.BoundModel;
import fmc.model.OpenModel;
import fmc.model.SessionServices;
import fmc.model.labels.Assignments;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Trial;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run with no folder. It trains as it is made, and scores the model when that is first needed. */
public final class MemoryFit implements Fit {
    private final String name;
    private final SessionServices services;
    private final Run run;
    private final Run.Unscored unscored;
    private final Set<String> notes = new LinkedHashSet<>();
    private Run.@Nullable Finished finished;

    /** Training's bounds. They last until the model is made, so that the rows' codes cost no more than a late epoch. */
    private final SearchSession search = new SearchSession();

    private Assignments assignments;
    private @Nullable Model model;

    public MemoryFit(String name, Trial trial, SessionServices services, Listener listener) {
        this.name = name;
        this.services = services;
        RunPlan plan = trial.plan();
        listener.started("", 0, 1);
        // The session's own reader would keep the rows after this has gone.
        Table table = new TableReader()
                .forTraining(
                        plan.data(),
                        plan.transforms(),
                        plan.seed(),
                        services.engines().runner(plan.engine()));
        run = new Run(trial, table, services);
        unscored = run.train(run.rows().forOptimiser().with(SearchSession.class, search), null, listener::progressed);
        Dataset transformed = run.rows().fitted().rows();
        Pipeline pipeline = plan.pipeline().at(1);
        // Other pipelines search one set of rows for several codebooks in turn, which one set of bounds cannot follow.
        boolean plain = pipeline.branches().size() == 1 && pipeline.error() instanceof SquaredError;
        assignments = unscored.unlabelled()
                .detached()
                .assignments(plain ? transformed.with(SearchSession.class, search) : transformed);
        notes.addAll(run.notes());
    }

    private AppliedRows rows() {
        return new AppliedRows(unscored.unlabelled(), run.rows().kept(), assignments, services);
    }

    @Override
    public Model model() {
        if (model == null) {
            try (search) {
                BoundModel labelled = run.labelled(unscored, assignments);
                model = new OpenModel(labelled.detached(), services);
                assignments =
                        unscored.unlabelled().assignments(run.rows().fitted().rows());
            }
        }
        return model;
    }

    @Override
    public List<Map<String, Double>> history() {
        return unscored.trained().history();
    }

    @Override
    public long count() {
        return rows().count();
    }

    @Override
    public int branches() {
        return rows().branches();
    }

    @Override
    public Usage encode(Consumer<Encoded> blocks) {
        Usage usage = rows().encode(blocks);
        Pipeline pipeline = assignments.chain().pipeline();
        Map<String, Double> known = new HashMap<>();
        for (int b = 0; b < usage.hits().size(); b++) {
            Branch branch = pipeline.branches().get(b);
            double[] hits = usage.hits().get(b);
            known.put(branch.qualify("codesUsed"), (double)
                    Arrays.stream(hits).filter(hit -> hit > 0).count());
            known.put(
                    "meanSquaredError",
                    usage.squaredError() / Arrays.stream(hits).sum());
        }
        notes.addAll(CodeUsageNotes.on(pipeline, known));
        return usage;
    }

    @Override
    public void distances(int branch, Consumer<Matrix> blocks) {
        rows().distances(branch, blocks);
    }

    private Run.Finished finished() {
        if (finished == null) {
            finished = run.score(unscored);
            notes.addAll(finished.notes());
        }
        return finished;
    }

    @Override
    public Map<String, Double> metrics() {
        return finished().metrics();
    }

    @Override
    public void report(Output to) {
        RunFiles files = new RunFiles(run, finished());
        files.addReport(services.requireCharts(), name);
        services.write(to, Objects.requireNonNull(files.output().files().get(Charts.FILE)));
    }

    @Override
    public List<String> notes() {
        return List.copyOf(notes);
    }
}
