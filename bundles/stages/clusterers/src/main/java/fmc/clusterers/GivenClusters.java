package fmc.clusterers;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Clusterer;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Clusters that are listed code by code, with their names. \"fmc regroup\" writes this for clusters that were edited. It suits only the codebook that it was written for.")
public record GivenClusters(
        @Param(value = "The cluster of each code, numbered from 0", min = 0)
        List<Integer> codes,

        @Param(value = "A name for each cluster; an empty one leaves it unnamed", otherwise = "[]")
        List<String> names)
        implements Clusterer {
    public GivenClusters {
        long count = codes.stream().distinct().count();
        if (codes.stream().anyMatch(cluster -> cluster >= count)) {
            throw new InputException("codes", "skips a cluster's number; number them from 0 to " + (count - 1));
        } else if (!names.isEmpty() && names.size() != count) {
            throw new InputException(
                    "names", "has " + names.size() + " names for " + count + " clusters; give one for each, or none");
        }
    }

    @Override
    public void check(int size) {
        if (size != codes.size()) {
            throw new InputException(
                    "codes",
                    "lists " + codes.size() + " codes, but there are " + size
                            + "; choose another clusterer for another lattice");
        }
    }

    @Override
    public Clustering cluster(Matrix vectors, double[] weights, long seed) {
        check(vectors.rows());
        return new Clustering(codes.stream().mapToInt(cluster -> cluster).toArray(), 0);
    }

    @Component
    @Stage(kind = Kind.CLUSTERER, type = "given")
    public static final class Provider implements StageProvider {}
}
