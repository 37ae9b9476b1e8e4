package fmc.netcdf.hdf5;

import fmc.formats.files.DataFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.util.List;
import java.util.Optional;

/** A group in an open HDF5 file. Links are not followed, as they may lead to other files. */
public final class Hdf5Group {
    private final DataFile file;
    private final Group group;

    Hdf5Group(DataFile file, Group group) {
        this.file = file;
        this.group = group;
    }

    /** The names of what it holds. */
    public List<String> names() {
        return group.getChildren().keySet().stream().sorted().toList();
    }

    private Optional<Node> child(String name) {
        return Optional.<Node>ofNullable(group.getChildren().get(name)).filter(node -> !node.isLink());
    }

    public Optional<Hdf5Group> group(String name) {
        return child(name).filter(Group.class::isInstance).map(node -> new Hdf5Group(file, (Group) node));
    }

    public Optional<Hdf5Dataset> dataset(String name) {
        return child(name).filter(Dataset.class::isInstance).map(node -> new Hdf5Dataset(file, (Dataset) node));
    }

    /** An attribute's values as text; none if there is no such attribute. */
    public List<String> attribute(String name) {
        Attribute attribute = group.getAttribute(name);
        return attribute == null || attribute.isEmpty() ? List.of() : List.of(Hdf5Dataset.texts(attribute.getData()));
    }
}
