package fmc.config.binding;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that was read from JSON, with that JSON once every default is filled in. If it holds a schedule, it depends
 * on training's progress, from 0 to 1.
 */
final class BoundValue {
    private final JsonElement json;
    private final @Nullable Object finalValue;
    private final @Nullable ByProgress byProgress;

    /** Makes the value for a progress from 0 to 1. */
    interface ByProgress {
        @Nullable
        Object at(double progress);
    }

    private BoundValue(JsonElement json, @Nullable Object finalValue, @Nullable ByProgress byProgress) {
        this.json = json;
        this.finalValue = finalValue;
        this.byProgress = byProgress;
    }

    static BoundValue fixed(JsonElement json, @Nullable Object value) {
        return new BoundValue(json, value, null);
    }

    /** Makes the value at both ends now, so that faults show before training. One that does not vary is made once. */
    static BoundValue of(JsonElement json, boolean varies, ByProgress byProgress) {
        if (varies) {
            byProgress.at(0);
        }
        return new BoundValue(json, byProgress.at(1), varies ? byProgress : null);
    }

    /** A value made of others. Only those that vary are made again at each progress. */
    static BoundValue of(JsonElement json, List<BoundValue> parts, Function<@Nullable Object[], Object> maker) {
        boolean varies = false;
        for (BoundValue part : parts) {
            varies |= part.varies();
        }
        return of(json, varies, progress -> {
            @Nullable Object[] values = new Object[parts.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = parts.get(i).at(progress);
            }
            return maker.apply(values);
        });
    }

    JsonElement json() {
        return json;
    }

    boolean varies() {
        return byProgress != null;
    }

    @Nullable
    Object at(double progress) {
        return byProgress == null || progress >= 1 ? finalValue : byProgress.at(progress);
    }

    <T> T at(double progress, Class<T> type) {
        return type.cast(Objects.requireNonNull(at(progress)));
    }

    BoundValue writtenAs(JsonElement other) {
        return new BoundValue(other, finalValue, byProgress);
    }
}
