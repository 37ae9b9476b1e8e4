package fmc.parquet;

import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.Leaf;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Finds a file's fields in its tree of types. A struct's members are fields of their own, named {@code a.b}. */
final class ParquetSchema {
    private static final Set<String> VECTOR = Set.of("type", "size", "indices", "values");

    private final RowGroups groups;
    private final List<String> missing;
    private final List<Field> fields = new ArrayList<>();

    private ParquetSchema(RowGroups groups, List<String> missing) {
        this.missing = missing;
        this.groups = groups;
    }

    static List<Field> of(RowGroups groups, List<String> missing) {
        return groups.guarded(() -> {
            ParquetSchema schema = new ParquetSchema(groups, missing);
            groups.schema().getFields().forEach(type -> schema.add(type, List.of(type.getName()), type.getName()));
            return new PandasMetadata(groups).applyTo(schema.fields);
        });
    }

    /** {@code title} is the path without the levels that wrap a list's elements. */
    private void add(Type type, List<String> path, String title) {
        if (type.isPrimitive()) {
            fields.add(field(leaf(path), title));
            return;
        }
        GroupType group = type.asGroupType();
        if (isMap(group)) {
            addMap(group.getType(0).asGroupType(), path, title);
        } else if (isSparse(group)) {
            addSparse(group, path, title);
        } else {
            boolean wraps =
                    isList(group) || (group.isRepetition(Type.Repetition.REPEATED) && group.getFieldCount() == 1);
            for (Type member : group.getFields()) {
                add(member, below(path, member), wraps ? title : title + "." + member.getName());
            }
        }
    }

    private Field field(Leaf leaf, String title) {
        if (leaf.depth() > 0) {
            return leaf.numeric
                    ? ListField.of(leaf, title, groups)
                    : new JoinedTextField(leaf.name(), ColumnRole.TEXT, List.of(leaf), " ");
        }
        ScalarField scalar = ScalarField.of(leaf, groups, missing);
        return leaf.holdsJson() ? JsonListField.of(leaf, groups).orElse(scalar) : scalar;
    }

    private void addMap(GroupType entry, List<String> path, String title) {
        List<String> entries = below(path, entry);
        List<Leaf> keys = leaves(entry.getType(0), entries);
        List<Leaf> values = leaves(entry.getType(1), entries);
        if (keys.size() > 1 || Stream.concat(keys.stream(), values.stream()).anyMatch(leaf -> leaf.depth() > 1)) {
            fields.add(new UnreadField(title, values.stream().noneMatch(leaf -> leaf.numeric), "nested maps"));
            return;
        }
        for (Leaf value : values) {
            String suffix = Stream.of(value.column.getPath())
                    .skip(entries.size() + 1L)
                    .map(member -> "." + member)
                    .collect(Collectors.joining());
            fields.add(MapField.of(title, suffix, keys.get(0), value, groups));
        }
    }

    private void addSparse(GroupType group, List<String> path, String title) {
        List<Leaf> members = leaves(group, path.subList(0, path.size() - 1));
        if (group.getFields().stream()
                        .map(Type::getName)
                        .collect(Collectors.toSet())
                        .equals(VECTOR)
                && members.size() == VECTOR.size()
                && members.stream().allMatch(leaf -> leaf.numeric)
                && members.get(group.getFieldIndex("type")).depth() == 0) {
            fields.add(ScalarField.of(members.get(group.getFieldIndex("type")), groups, missing)
                    .as(ColumnRole.AUXILIARY));
            fields.add(VectorField.of(
                    title,
                    members.get(group.getFieldIndex("size")),
                    members.get(group.getFieldIndex("indices")),
                    members.get(group.getFieldIndex("values")),
                    groups));
        } else {
            fields.add(new UnreadField(title, false, "sparse values in another form than Spark ML's vectors"));
        }
    }

    private static boolean isList(Type type) {
        return type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation;
    }

    private static boolean isMap(GroupType group) {
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        return (meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                        || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation)
                && group.getType(0) instanceof GroupType entry
                && entry.getFieldCount() == 2;
    }

    /** Whether it has a list of values, and one of their indices. */
    private static boolean isSparse(GroupType group) {
        return group.containsField("values")
                && isList(group.getType("values"))
                && Stream.of("indices", "rowIndices")
                        .anyMatch(name -> group.containsField(name) && isList(group.getType(name)));
    }

    private List<Leaf> leaves(Type type, List<String> parent) {
        List<String> path = below(parent, type);
        return type.isPrimitive()
                ? List.of(leaf(path))
                : type.asGroupType().getFields().stream()
                        .flatMap(member -> leaves(member, path).stream())
                        .toList();
    }

    private Leaf leaf(List<String> path) {
        return new Leaf(groups.schema().getColumnDescription(path.toArray(String[]::new)));
    }

    private static List<String> below(List<String> path, Type member) {
        return Stream.concat(path.stream(), Stream.of(member.getName())).toList();
    }
}
