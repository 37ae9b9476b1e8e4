package fmc.spark.codec;

import fmc.api.InputException;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.osgi.framework.FrameworkUtil;

/** Java serialisation, widened to all that a {@link Recipe} calls portable. */
public final class Codec {
    private final ClassLocator classes;
    private final Runner runner;

    /** Every runner in a decoded value is replaced by this one. */
    public Codec(Runner runner) {
        classes = new ClassLocator(Optional.ofNullable(FrameworkUtil.getBundle(Codec.class))
                .map(bundle -> bundle.getBundleContext())
                .orElse(null));
        this.runner = runner;
    }

    /**
     * @param swap sees each object first, and may put another in its place
     * @throws InputException if something is not portable
     */
    public byte[] encode(Object value, UnaryOperator<Object> swap) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new Writer(bytes, swap)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new IllegalStateException("cannot pack up work for the cluster", e);
        }
        return bytes.toByteArray();
    }

    /** {@code swap} sees each object last. */
    @SuppressWarnings("BanSerializableRead") // The bytes come from this run's own driver or executors.
    public Object decode(byte[] bytes, UnaryOperator<Object> swap) {
        try (Reader in = new Reader(new ByteArrayInputStream(bytes), swap)) {
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new InputException("the executors do not have the class " + e.getMessage()
                    + "; put it in a plug-in, and start the run again");
        } catch (InvalidClassException e) {
            throw notPortable(e.classname);
        } catch (IOException e) {
            throw new IllegalStateException("cannot unpack work from the cluster", e);
        }
    }

    private static InputException notPortable(String what) {
        return new InputException(
                what
                        + " cannot be sent across a cluster; its author can make it a record or Serializable, or make it inside the recipe that uses it. Until then, use the engine \"local\"");
    }

    private static final class Writer extends ObjectOutputStream {
        private final UnaryOperator<Object> swap;

        Writer(OutputStream out, UnaryOperator<Object> swap) throws IOException {
            super(out);
            this.swap = swap;
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> type) throws IOException {
            writeUTF(ClassLocator.home(type));
        }

        @Override
        protected Object replaceObject(Object original) {
            Object value = swap.apply(original);
            // An executor has another working folder.
            Object form = value instanceof Path path
                    ? new SerialForms.OfPath(path.toAbsolutePath().toString())
                    : SerialForms.of(value);
            if (form instanceof Serializable) {
                return form;
            }
            Class<?> type = form.getClass();
            String home = ClassLocator.home(type);
            throw notPortable(
                    (type.isHidden() ? "a lambda in " + type.getNestHost().getName() : type.getName())
                            + (home.isEmpty() ? "" : " (" + home + ")"));
        }
    }

    private final class Reader extends ObjectInputStream {
        private final UnaryOperator<Object> swap;

        Reader(InputStream in, UnaryOperator<Object> swap) throws IOException {
            super(in);
            this.swap = swap;
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            return classes.find(readUTF(), type.getName());
        }

        @Override
        protected Object resolveObject(Object value) {
            return swap.apply(value instanceof SerialForms.SerialForm form ? form.original(runner) : value);
        }
    }
}
