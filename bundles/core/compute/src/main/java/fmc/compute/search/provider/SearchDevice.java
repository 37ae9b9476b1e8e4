package fmc.compute.search.provider;

import fmc.api.data.Dataset;

/** An engine's {@code Runner} implements this to take the search over from the processor's cores. */
public interface SearchDevice {
    SearchProvider open(Dataset rows);

    /** The device's name, as its driver gives it. */
    String deviceName();

    /** How many codebooks it has been given so far. */
    long searches();
}
