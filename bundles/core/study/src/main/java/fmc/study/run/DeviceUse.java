package fmc.study.run;

import fmc.api.data.Dataset;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.compute.search.provider.SearchDevice;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Optional;
import java.util.function.Consumer;

/** Watches whether a run's epochs reach the engine's device, so that a user who asked for one is told if they do not. */
final class DeviceUse implements Consumer<Progress> {
    private final Dataset data;
    private final Optional<SearchDevice> device;
    private long atStart;
    private long atEnd;
    private int reports;

    DeviceUse(Dataset data) {
        this.data = data;
        device = of(data);
    }

    static Optional<SearchDevice> of(Dataset data) {
        return data.runner() instanceof SearchDevice own ? Optional.of(own) : Optional.empty();
    }

    /** The first report comes before the first epoch. */
    @Override
    public void accept(Progress progress) {
        atEnd = device.map(SearchDevice::searches).orElse(0L);
        atStart = reports++ == 0 ? atEnd : atStart;
    }

    /** An optimiser that takes one row after another uses the search only to measure. */
    Optional<String> note(Optimiser optimiser) {
        return device.filter(found -> reports > 1).flatMap(found -> {
            if (atEnd == atStart || optimiser.isSequential()) {
                return Optional.of(
                        "the epochs ran on the processor, and not on " + found.deviceName()
                                + ", which serves only batches of dense rows that each go to one code under the squared error, with codes in float32's range");
            }
            return WeightsAndGaps.of(data).gaps()
                    ? Optional.of(
                            "rows with missing values were searched on the processor, and not on " + found.deviceName())
                    : Optional.empty();
        });
    }
}
