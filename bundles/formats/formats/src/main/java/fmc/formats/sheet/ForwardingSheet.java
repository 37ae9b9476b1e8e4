package fmc.formats.sheet;

import fmc.api.source.GridField;
import fmc.api.source.Sheet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A sheet that describes its columns as another does. */
public abstract class ForwardingSheet implements Sheet {
    private final Sheet inner;

    protected ForwardingSheet(Sheet inner) {
        this.inner = inner;
    }

    @Override
    public String place() {
        return inner.place();
    }

    @Override
    public List<String> names() {
        return inner.names();
    }

    @Override
    public boolean named() {
        return inner.named();
    }

    @Override
    public boolean isText(int column) {
        return inner.isText(column);
    }

    @Override
    public int weightColumn() {
        return inner.weightColumn();
    }

    @Override
    public int idColumn() {
        return inner.idColumn();
    }

    @Override
    public int labelColumn() {
        return inner.labelColumn();
    }

    @Override
    public boolean isAuxiliary(int column) {
        return inner.isAuxiliary(column);
    }

    @Override
    public OptionalInt cofactor() {
        return inner.cofactor();
    }

    @Override
    public boolean sharesUnit() {
        return inner.sharesUnit();
    }

    @Override
    public boolean isSparse() {
        return inner.isSparse();
    }

    @Override
    public Map<String, List<Integer>> lists() {
        return inner.lists();
    }

    @Override
    public List<GridField> fields() {
        return inner.fields();
    }

    @Override
    public String calendar() {
        return inner.calendar();
    }

    @Override
    public List<String> notes() {
        return inner.notes();
    }

    @Override
    public Map<String, Integer> aliases() {
        return inner.aliases();
    }

    @Override
    public Map<String, String> markers() {
        return inner.markers();
    }
}
