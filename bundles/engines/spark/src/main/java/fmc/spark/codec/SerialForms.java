package fmc.spark.codec;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.api.data.Store;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serialisable forms of the objects that a cluster can send although they are not {@link Serializable}. */
final class SerialForms {
    private SerialForms() {}

    /** A form that is turned back into its original as it is read. */
    interface SerialForm extends Serializable {
        Object original(Runner runner);
    }

    /** An object's serialisable form: the object itself if it needs none, or has none. */
    static Object of(Object value) {
        if (value instanceof Serializable) {
            return value;
        } else if (value instanceof Block block) {
            return new OfBlock(
                    block.first(),
                    block.rows(),
                    block.width(),
                    block.sparse() == null ? block.floats() : null,
                    block.sparse() == null ? block.doubles() : null,
                    block.sparse(),
                    block.weights(),
                    new LinkedHashMap<>(block.texts()));
        } else if (value instanceof Record) {
            return OfRecord.of(value);
        } else if (value instanceof Optional<?> optional) {
            return new OfOptional(optional.orElse(null));
        } else if (value instanceof Runner) {
            return new OfRunner();
        } else if (value instanceof Store store && store.residence() == Residence.MEMORY) {
            return new OfStore(List.copyOf(new Dataset(List.of(), store).blocks()));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return new AbstractMap.SimpleImmutableEntry<>(entry);
        } else if (value instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(map);
        } else if (value instanceof Set<?> set) {
            return new LinkedHashSet<>(set);
        }
        return value instanceof Collection<?> collection ? new ArrayList<>(collection) : value;
    }

    record OfPath(String path) implements SerialForm {
        @Override
        public Object original(Runner runner) {
            return Path.of(path);
        }
    }

    private record OfBlock(
            long first,
            int rows,
            int width,
            float @Nullable [] floats,
            double @Nullable [] doubles,
            @Nullable SparseMatrix sparse,
            double @Nullable [] weights,
            Map<String, String[]> texts)
            implements SerialForm {
        @Override
        public Object original(Runner runner) {
            Block bare = sparse != null
                    ? Block.of(first, sparse)
                    : floats != null
                            ? Block.of(first, rows, width, floats)
                            : Block.of(first, rows, width, Objects.requireNonNull(doubles));
            return bare.withWeights(weights).withTexts(texts);
        }
    }

    private record OfOptional(@Nullable Object value) implements SerialForm {
        @Override
        public Object original(Runner runner) {
            return Optional.ofNullable(value);
        }
    }

    private record OfRunner() implements SerialForm {
        @Override
        public Object original(Runner runner) {
            return runner;
        }
    }

    /** A small table that a stage made for itself. */
    private record OfStore(List<Block> blocks) implements SerialForm {
        @Override
        public Object original(Runner runner) {
            return Store.inMemory(blocks, runner);
        }
    }

    private record OfRecord(Class<?> type, Object[] values) implements SerialForm {
        private record Shape(Constructor<?> maker, List<Method> parts) {}

        private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
            @Override
            protected Shape computeValue(Class<?> type) {
                List<Method> parts = Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getAccessor)
                        .toList();
                parts.forEach(part -> part.setAccessible(true));
                try {
                    Constructor<?> maker = type.getDeclaredConstructor(
                            parts.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
                    maker.setAccessible(true);
                    return new Shape(maker, parts);
                } catch (NoSuchMethodException e) {
                    throw new AssertionError("every record has this constructor", e);
                }
            }
        };

        static OfRecord of(Object record) {
            List<Method> parts = SHAPES.get(record.getClass()).parts();
            Object[] values = new Object[parts.size()];
            try {
                for (int i = 0; i < values.length; i++) {
                    values[i] = parts.get(i).invoke(record);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(
                        "cannot take apart a " + record.getClass().getName(), e);
            }
            return new OfRecord(record.getClass(), values);
        }

        @Override
        public Object original(Runner runner) {
            try {
                return SHAPES.get(type).maker().newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot make a copy of a " + type.getName(), e);
            }
        }
    }
}
