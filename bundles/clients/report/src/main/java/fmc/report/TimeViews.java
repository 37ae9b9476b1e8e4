package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.contracts.charts.TimeStatistics;
import java.util.Arrays;

/** The frequencies by month, season and year, the spells and the transitions. */
final class TimeViews {
    private static final int MOST_FREQUENCIES = 40_000;
    private static final int MOST_GROUPS_IN_TRANSITIONS = 400;

    private TimeViews() {}

    static JsonObject of(TimeStatistics statistics, boolean clustered) {
        JsonObject views = new JsonObject();
        views.addProperty("group", clustered ? "cluster" : "code");
        JsonArray periods = new JsonArray();
        statistics.periods().stream()
                .filter(some -> !some.names().isEmpty())
                .map(TimeViews::periods)
                .forEach(periods::add);
        views.add("periods", periods);
        if (statistics.sequence() != null) {
            views.add("sequence", sequence(statistics.sequence()));
        }
        return views;
    }

    private static JsonObject periods(TimeStatistics.Periods periods) {
        int count = periods.names().size();
        int first = Math.max(0, count - MOST_FREQUENCIES / periods.frequencies().get(0).length);
        JsonArray frequencies = new JsonArray();
        periods.frequencies().subList(first, count).forEach(shares -> frequencies.add(ChartJson.rounded(shares)));
        JsonObject json = new JsonObject();
        json.addProperty("kind", periods.kind());
        json.addProperty("count", count);
        json.add("names", ChartJson.texts(periods.names().subList(first, count)));
        json.add("frequencies", frequencies);
        return json;
    }

    private static JsonObject sequence(TimeStatistics.Sequence sequence) {
        JsonObject json = new JsonObject();
        json.addProperty("step", sequence.step());
        json.addProperty("breaks", sequence.breaks());
        json.add("rows", ChartJson.whole(sequence.rows()));
        json.add("spells", ChartJson.whole(sequence.spells()));
        json.add("longest", ChartJson.whole(sequence.longest()));
        if (sequence.transitions().length <= MOST_GROUPS_IN_TRANSITIONS) {
            JsonArray transitions = new JsonArray();
            Arrays.stream(sequence.transitions()).map(ChartJson::whole).forEach(transitions::add);
            json.add("transitions", transitions);
        }
        return json;
    }
}
