package fmc.api.data;

import org.jspecify.annotations.Nullable;

/** A recipe with its value, which stays behind when the recipe travels. */
final class RecipeWithValue<T> implements Recipe<T> {
    private static final long serialVersionUID = 1;
    private final Recipe<T> recipe;
    private final transient @Nullable T value;

    RecipeWithValue(Recipe<T> recipe, T value) {
        this.recipe = recipe;
        this.value = value;
    }

    @Override
    public T make() {
        return value != null ? value : recipe.make();
    }
}
