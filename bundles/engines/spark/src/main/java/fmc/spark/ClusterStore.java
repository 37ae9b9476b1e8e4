package fmc.spark;

import fmc.api.data.Residence;
import fmc.api.data.Store;

/** Rows that executors hold, as any process of the cluster knows them: by their lineage. */
abstract class ClusterStore implements Store {
    final Lineage lineage;

    ClusterStore(Lineage lineage) {
        this.lineage = lineage;
    }

    @Override
    public final long rows() {
        return lineage.stored().layout().rows();
    }

    @Override
    public final Residence residence() {
        return Residence.CLUSTER;
    }
}
