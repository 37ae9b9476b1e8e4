package fmc.formats.sheet;

import fmc.api.source.Sheet;
import java.util.List;

/** A sheet that a {@link SheetColumns} describes. */
public abstract class AbstractSheet implements Sheet {
    protected final SheetColumns heading;
    private final String place;
    private final int id;
    private final int label;
    private final int weight;

    protected AbstractSheet(String place, SheetColumns heading) {
        this.place = place;
        this.heading = heading;
        id = heading.roles().indexOf(ColumnRole.ID);
        label = heading.roles().indexOf(ColumnRole.LABEL);
        weight = heading.roles().indexOf(ColumnRole.WEIGHT);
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
        ColumnRole role = heading.roles().get(column);
        return role == ColumnRole.TEXT || role == ColumnRole.ID || role == ColumnRole.LABEL;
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
        ColumnRole role = heading.roles().get(column);
        return role != ColumnRole.NUMBER && role != ColumnRole.TEXT;
    }
}
