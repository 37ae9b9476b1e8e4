package fmc.study.plan;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.chain.Lattice;
import fmc.api.codes.Clusterer;
import fmc.api.train.Trainer;
import fmc.config.json.Json;
import fmc.local.Local;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The checks that can be made while an experiment is still being written. */
public final class EarlyChecks {
    /** The most bytes of data, and the most codes, over all the runs of a study whose rows are quick to check. */
    private static final double QUICK_BYTES = 4e6;

    private static final int QUICK_CODES = 5000;

    private EarlyChecks() {}

    /** Makes the checks that need no rows, once for each distinct choice of stages. */
    public static void check(Study study, Trainer trainer) {
        Set<JsonElement> seen = new HashSet<>();
        for (Trial trial : study.trials()) {
            JsonObject run = trial.resolved();
            try {
                if (seen.add(
                        Json.object("p", run.get("pipeline"), "o", run.get("optimiser"), "c", run.get("clusters")))) {
                    trainer.check(trial.plan().pipeline(), trial.plan().optimiser());
                    checkClusterer(trial.plan());
                }
            } catch (InputException e) {
                throw Study.inRun(e, trial.name());
            } catch (RuntimeException | Error e) {
                // A faulty stage fails only its own run, when that run's turn comes.
                if (study.isSingle()) {
                    throw e;
                }
            }
        }
    }

    /** Refuses a codebook that the clusterer could not group. */
    public static void checkClusterer(RunPlan plan) {
        Clusterer clusterer = plan.clusters();
        if (clusterer != null) {
            InputException.checkUnder(
                    "clusters", () -> clusterer.check(lattices(plan).get(0).size()));
        }
    }

    public static boolean isQuick(Study study) {
        double bytes = 0;
        double codes = 0;
        for (Trial trial : study.trials()) {
            if (study.plans().size() < study.trials().size()
                    || trial.plan().data().isPiped()
                    || !(trial.plan().engine() instanceof Local)) {
                return false;
            }
            bytes += trial.plan().data().isGenerated()
                    ? generatedBytes(trial.resolved().getAsJsonObject("data"))
                    : (double) trial.plan().data().bytes();
            codes += lattices(trial.plan()).stream().mapToDouble(Lattice::size).sum();
        }
        return bytes <= QUICK_BYTES && codes <= QUICK_CODES;
    }

    private static List<Lattice> lattices(RunPlan plan) {
        return plan.pipeline().at(1).lattices();
    }

    /** An upper bound, whatever the source calls its counts of rows and columns: the product of its larger numbers. */
    private static double generatedBytes(JsonObject source) {
        return source.asMap().values().stream()
                .filter(Json::isNumber)
                .mapToDouble(number -> Math.max(1, number.getAsDouble()))
                .reduce(Double.BYTES, (product, count) -> product * count);
    }
}
