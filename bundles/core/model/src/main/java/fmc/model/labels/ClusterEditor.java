package fmc.model.labels;

import fmc.api.InputException;
import fmc.api.run.Regrouping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Moves codes between clusters, merges clusters and names them. */
public final class ClusterEditor {
    private final CodeLabels before;
    private final int[] clusters;

    /** By the clusters' old numbers; new clusters follow. */
    private final List<String> names;

    /** The cluster that each has been merged into, or itself. */
    private final List<Integer> merged = new ArrayList<>();

    /** The old numbers that remain, in order. */
    private final List<Integer> kept;

    public ClusterEditor(CodeLabels before, Regrouping.Edit edit) {
        if (!before.hasClusters()) {
            throw new InputException("this model has no clusters to edit; make some first, with --clusters");
        }
        this.before = before;
        clusters = before.clusters().clone();
        names = new ArrayList<>(before.hasNames() ? before.names() : Collections.nCopies(before.clusterCount(), ""));
        IntStream.range(0, names.size()).forEach(merged::add);
        edit.moves().forEach(this::move);
        List<String> known = List.copyOf(names);
        for (List<String> group : edit.merges()) {
            if (group.stream().map(cluster -> find(cluster, known)).distinct().count() < 2) {
                throw new InputException("a merge takes two clusters or more, as in --merge 3,5");
            }
            group.forEach(cluster -> merge(find(group.get(0), known), find(cluster, known)));
        }
        Map<Integer, String> given = new HashMap<>();
        edit.names().forEach((cluster, name) -> name(root(find(cluster, known)), checked(name), given));
        given.forEach(names::set);
        mergeNamesakes();
        Arrays.setAll(clusters, code -> root(clusters[code]));
        kept = Arrays.stream(clusters).distinct().sorted().boxed().toList();
    }

    private void move(int code, String cluster) {
        if (code < 0 || code >= clusters.length) {
            throw new InputException("there is no code " + code + "; they go from 0 to " + (clusters.length - 1));
        }
        String name = cluster.strip();
        if (!isNumber(name) && !name.isEmpty() && !names.contains(name)) {
            merged.add(names.size());
            names.add(checked(name));
        }
        clusters[code] = find(name, names);
    }

    private static boolean isNumber(String text) {
        return text.matches("\\d{1,9}");
    }

    private int find(String cluster, List<String> known) {
        String name = cluster.strip();
        int found = isNumber(name) ? Integer.parseInt(name) : name.isEmpty() ? -1 : known.indexOf(name);
        if (found < 0 || (isNumber(name) && found >= before.clusterCount())) {
            throw new InputException("there is no cluster \"" + name + "\"; give a number from 0 to "
                    + (before.clusterCount() - 1)
                    + known.stream()
                            .filter(one -> !one.isEmpty())
                            .map(one -> ", or \"" + one + "\"")
                            .collect(Collectors.joining()));
        }
        return found;
    }

    private static String checked(String given) {
        String name = given.strip();
        if (isNumber(name) || name.chars().anyMatch(Character::isISOControl)) {
            throw new InputException(
                    "a cluster's name must be one line, and no bare number; write \"cluster 3\" for 3");
        }
        return name;
    }

    private static void name(int cluster, String name, Map<Integer, String> given) {
        String other = given.getOrDefault(cluster, "");
        if (!other.isEmpty() && !name.isEmpty() && !other.equals(name)) {
            throw new InputException(
                    "one cluster would be named both \"" + other + "\" and \"" + name + "\"; give it one name");
        }
        given.put(cluster, other.isEmpty() ? name : other);
    }

    private int root(int cluster) {
        return merged.get(cluster) == cluster ? cluster : root(merged.get(cluster));
    }

    /** The merged cluster takes the lower number, and the first one's name if it has one. */
    private void merge(int first, int second) {
        int a = root(first);
        int b = root(second);
        names.set(Math.min(a, b), names.get(a).isEmpty() ? names.get(b) : names.get(a));
        merged.set(Math.max(a, b), Math.min(a, b));
    }

    private void mergeNamesakes() {
        Map<String, Integer> firsts = new HashMap<>();
        for (int cluster = 0; cluster < names.size(); cluster++) {
            if (root(cluster) == cluster && !names.get(cluster).isEmpty()) {
                merge(firsts.merge(names.get(cluster), cluster, Math::min), cluster);
            }
        }
    }

    /** Each code's cluster. */
    public List<Integer> clusters() {
        return Arrays.stream(clusters).mapToObj(kept::indexOf).toList();
    }

    /** Each cluster's name; none if no cluster has one. */
    public List<String> names() {
        List<String> all = kept.stream().map(names::get).toList();
        return all.stream().allMatch(String::isEmpty) ? List.of() : all;
    }

    /** Says which clusters have another number now, if any has. */
    public Optional<String> renumbering() {
        List<String> changes = IntStream.range(0, before.clusterCount())
                .filter(old -> kept.indexOf(root(old)) != old)
                .mapToObj(old -> old + (kept.contains(root(old)) ? " is now " + kept.indexOf(root(old)) : " is gone"))
                .toList();
        return changes.isEmpty() ? Optional.empty() : Optional.of("cluster " + String.join(", ", changes));
    }
}
