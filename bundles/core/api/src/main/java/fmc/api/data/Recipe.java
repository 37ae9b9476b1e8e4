package fmc.api.data;

import java.io.Serializable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes something in each process that needs it, so that work can go to the rows. An engine may send a recipe to other
 * machines. What it captures, and what its work gives back, must therefore be <em>portable</em>: records (and so
 * stages), arrays, collections, paths, data sets, chains and {@link Serializable} classes. What it makes need not be.
 */
@ConsumerType
@FunctionalInterface
public interface Recipe<T> extends Serializable {
    T make();

    /** The same recipe, which gives this value in this process instead of making another. */
    default Recipe<T> madeHereAs(T value) {
        return new RecipeWithValue<>(this, value);
    }
}
