package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.chain.Pipeline;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one Java type is written in JSON: how to read it, and how to describe it. */
interface JsonForm {
    BoundValue bind(JsonElement json, JsonLocation location);

    /** Its JSON Schema, which may refer to the definitions that {@link StageCatalogue} makes. */
    JsonObject schema(NumberRange range, boolean scheduled);

    /** Its name in a listing, such as "list of number". */
    String words();

    static JsonForm of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Type last = arguments[arguments.length - 1];
            if (generic.getRawType().equals(List.class)) {
                return new ListForm(of(last));
            } else if (generic.getRawType().equals(Scheduled.class)) {
                return new ScheduledForm(of(last));
            }
        } else if (type instanceof Class<?> plain) {
            JsonForm form = ofClass(plain);
            if (form != null) {
                return form;
            }
        }
        throw new InputException(
                "a parameter cannot be a " + type.getTypeName() + "; the Javadoc of @Param lists the types");
    }

    private static @Nullable JsonForm ofClass(Class<?> type) {
        JsonForm simple = ScalarForm.of(type);
        Kind kind = StageForm.kindOf(type);
        if (simple != null) {
            return simple;
        } else if (type == Matrix.class) {
            return new MatrixForm();
        } else if (type == Pipeline.class) {
            return new PipelineForm();
        } else if (type == DataSettings.class) {
            return new DataForm();
        } else if (type.isEnum()) {
            return new EnumForm(type);
        } else if (type.isRecord()) {
            return RecordForm.of(type);
        }
        return kind == null ? null : new StageForm(kind, type);
    }
}
