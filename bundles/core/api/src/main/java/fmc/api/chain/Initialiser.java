package fmc.api.chain;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** The stage that chooses the first codebook. */
@ConsumerType
public interface Initialiser {
    /** One finite reference vector per code of the start's lattice, in the transformed space. */
    Matrix codebook(Start start);

    /** What an initialiser may use. */
    @ProviderType
    interface Start {
        /** The branch's columns of the training rows. */
        Dataset data();

        /** Where the reference vectors sit: the outputs of the last kernel. */
        Lattice lattice();

        ErrorFunction error();

        long seed();

        /** Brings vectors from the data's units to the transformed space; by position if they have no names. */
        Matrix transformed(Matrix vectors, List<String> names);

        /** A codebook of any size after some epochs as a plain quantiser. */
        Matrix refined(Matrix codebook, int epochs);
    }
}
