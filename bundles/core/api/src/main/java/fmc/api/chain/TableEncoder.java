package fmc.api.chain;

import fmc.api.Matrix;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ConsumerType;

/** P(k|x) as free numbers, one row of them per row of data. It knows no other rows. */
@ConsumerType
public interface TableEncoder extends Encoder {
    /** The table that training starts from; each row sums to 1. */
    Matrix start(int rows, int codes, RandomGenerator random);
}
