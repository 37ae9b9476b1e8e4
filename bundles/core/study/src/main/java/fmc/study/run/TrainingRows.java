package fmc.study.run;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.api.train.Training;
import fmc.formats.grids.CellAreas;
import fmc.ingest.table.Holdout;
import fmc.ingest.table.Table;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.ClassLabels;
import fmc.study.plan.RunPlan;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table as one run uses it.
 *
 * @param kept the rows that are not held out, in the data's units
 * @param fitted the fitted transforms, and the kept rows after them
 * @param heldOut the other rows, after the same transforms
 * @param forOptimiser the transformed rows, with the class columns if there is supervision
 */
record TrainingRows(
        Table kept,
        FittedTransforms.Fitted fitted,
        @Nullable Dataset heldOut,
        @Nullable ClassLabels classes,
        @Nullable OneHotLabels layer,
        Dataset forOptimiser) {
    static TrainingRows of(RunPlan plan, Table table, Consumer<String> notes) {
        Holdout parts = Holdout.of(table.rows(), plan.holdout(), plan.seed());
        FittedTransforms.Fitted fitted = FittedTransforms.fit(
                plan.transforms(),
                parts.kept(),
                table.layout().forTransforms(),
                plan.pipeline().at(1).error());
        if (plan.transforms().isEmpty() && table.layout().grids().stream().anyMatch(CellAreas::areKnown)) {
            notes.accept(
                    "all cells count alike, however small they are near the poles; the transform \"area-weights\" weights them by area");
        }
        if (parts.kept().isSparse()
                && !fitted.rows().isSparse()
                && fitted.rows().width() >= parts.kept().width()) {
            notes.accept(
                    "the transforms fill in the sparse rows' zeros, which takes time and room; these keep them:"
                            + " unit-length, asinh, column-weights, log with an offset of 1, and standardise without \"centre\"");
        }
        String label = Table.present(fitted.rows(), table.layout().label());
        List<String> keptLabels = Objects.requireNonNullElse(plan.data().roles().keepLabels(), List.of());
        ClassLabels classes = label == null
                ? null
                : ClassLabels.of(fitted.rows(), label, keptLabels).orElse(null);
        if (classes == null && plan.supervision() > 0) {
            throw new InputException(
                    "supervision", "needs a label with 1 to " + ClassLabels.LIMIT + " classes; name one in data.label");
        } else if (classes == null && label != null) {
            notes.accept("nothing is predicted: the label \"" + label + "\" is empty, or has more than "
                    + ClassLabels.LIMIT + " classes");
        }
        OneHotLabels layer = classes == null || plan.supervision() == 0
                ? null
                : OneHotLabels.of(classes, plan.supervision(), fitted.rows());
        Dataset forOptimiser = layer == null ? fitted.rows() : layer.joinedTo(fitted.rows());
        return new TrainingRows(
                new Table(parts.kept(), table.layout(), table.files(), table.fileColumn(), table.notes()),
                fitted,
                parts.heldOut() == null ? null : fitted.transforms().apply(parts.heldOut()),
                classes,
                layer,
                forOptimiser);
    }

    /** Brings a user's vectors to the columns that the optimiser sees. */
    Training.Units units() {
        FittedTransforms transforms = fitted.transforms();
        return (branch, vectors, names) -> {
            Matrix transformed = transforms.forward(branch.namesIn(transforms.columns()), vectors, names);
            return layer == null ? transformed : layer.joinedTo(transformed);
        };
    }

    /** A saved state with the class columns of supervision, though not with the values that they were trained to. */
    State withLabels(State saved) {
        return layer == null
                ? saved
                : saved.withCodebooks(List.of(layer.joinedTo(saved.codebooks().get(0))));
    }

    /** A state without the class columns of supervision. */
    State withoutLabels(State trained) {
        return layer == null
                ? trained
                : trained.withCodebooks(List.of(layer.data(trained.codebooks().get(0))));
    }
}
