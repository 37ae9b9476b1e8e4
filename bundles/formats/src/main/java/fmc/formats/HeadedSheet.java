package fmc.formats;

import fmc.api.source.Sheet;
import java.util.List;

/** A sheet that a {@link Heading} describes. */
public abstract class HeadedSheet implements Sheet {
    protected final Heading heading;
    private final String place;
    private final int id;
    private final int label;
    private final int weight;

    protected HeadedSheet(String place, Heading heading) {
        this.place = place;
        this.heading = heading;
        id = heading.roles().indexOf(Role.ID);
        label = heading.roles().indexOf(Role.LABEL);
        weight = heading.roles().indexOf(Role.WEIGHT);
    }

    @Override
    public String place() {
        return place;
    }

    @Override
    public List<String> names() {
        return heading.names();
    }

    @Override
    public boolean named() {
        return heading.named();
    }

    @Override
    public boolean isText(int column) {
        Role role = heading.roles().get(column);
        return role == Role.TEXT || role == Role.ID || role == Role.LABEL;
    }

    @Override
    public int idColumn() {
        return id;
    }

    @Override
    public int labelColumn() {
        return label;
    }

    @Override
    public int weightColumn() {
        return weight;
    }

    @Override
    public boolean isAuxiliary(int column) {
        Role role = heading.roles().get(column);
        return role != Role.NUMBER && role != Role.TEXT;
    }
}
