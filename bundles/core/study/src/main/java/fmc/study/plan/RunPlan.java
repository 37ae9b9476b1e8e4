package fmc.study.plan;

import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.Scheduled;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.codes.Clusterer;
import fmc.api.data.Engine;
import fmc.api.source.Transform;
import fmc.api.train.Metric;
import fmc.api.train.Optimiser;
import fmc.config.binding.DataSettings;
import fmc.model.labels.Headings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of an experiment. */
public record RunPlan(
        @Param(value = "The one source of every random choice", otherwise = "1")
        long seed,

        @Param("The rows: a file's \"path\", or a source") DataSettings data,

        @Param(value = "What prepares the rows, in order", otherwise = "[]")
        List<Transform> transforms,

        @Param("The folded chain; it needs at least a \"lattice\"")
        Scheduled<Pipeline> pipeline,

        @Param(
                value =
                        "What trains it; left out, batch, with reassign and 8 restarts over a channel, or with overshoot for codebooks that share the columns, or the one that the encoder needs",
                otherwise = "null")
        Optimiser optimiser,

        @Param(value = "Where passes over the rows run", otherwise = "\"local\"")
        Engine engine,

        @Param(value = "Further things to measure", otherwise = "[]")
        List<Metric> metrics,

        @Param(
                value = "The share of the rows to keep out of training and score apart",
                otherwise = "0",
                min = 0,
                below = 1)
        double holdout,

        @Param(
                value = "The label's share of the variance in training; 0 keeps it out",
                otherwise = "0",
                min = 0,
                below = 1)
        double supervision,

        @Param(value = "What groups the codes", otherwise = "null") @Nullable
        Clusterer clusters,

        @Param(value = "What heads a cytometer's columns in tables of medians; left out, channels", otherwise = "null")
        @Nullable
        Headings headings,

        @Param(value = "Whether to write report.html", otherwise = "true")
        boolean report) {

    public RunPlan {
        Pipeline last = pipeline.at(1);
        if (holdout > 0 && last.hasTable()) {
            throw new InputException(
                    "holdout",
                    "a table knows only the rows that it was trained on; remove this, or use another encoder");
        }
        if (supervision > 0
                && (last.coupling() != null || !last.encodesByCost() || !(last.error() instanceof SquaredError))) {
            throw new InputException(
                    "supervision",
                    "needs a pipeline without branches, a squared error and an encoder that goes by cost, such as nearest; change those, or remove this");
        }
        if (clusters != null && last.branches().size() > 1) {
            throw new InputException(
                    "clusters", "groups one codebook, and this pipeline has several; remove it, or the branches");
        }
    }
}
