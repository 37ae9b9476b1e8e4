package fmc.workbench;

import fmc.api.run.Regrouping;
import fmc.contracts.charts.Charts;
import fmc.workbench.http.Reply;
import fmc.workbench.http.Route;
import fmc.workbench.work.BrowserJob;
import fmc.workbench.work.Draft;
import fmc.workbench.work.DraftChecks;
import fmc.workbench.work.DraftSources;
import fmc.workbench.work.FinishedRuns;
import fmc.workbench.work.InstalledStages;
import fmc.workbench.work.JobQueue;
import fmc.workbench.work.RunList;
import fmc.workbench.work.SessionFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.osgi.framework.BundleContext;

/** What the page may ask for. Whatever writes or costs much is a POST. */
final class Routes {
    private static final int MOST_UPLOAD_MB = 1024;

    private Routes() {}

    /**
     * What the page watches for changes.
     *
     * @param stamp changes with the plug-ins
     */
    record ServerState(String folder, int stamp, List<BrowserJob.Status> tasks) {}

    /** The page's changes to a run's clusters. */
    record ClusterEdit(List<List<String>> merges, Map<String, String> names) {
        ClusterEdit {
            merges = merges.stream().map(List::copyOf).toList();
            names = Map.copyOf(names);
        }

        Regrouping edit() {
            return new Regrouping.Edit(Map.of(), merges, names);
        }
    }

    static Map<String, Route> of(BundleContext context, SessionFactory sessions, JobQueue jobs, Charts charts) {
        InstalledStages installed = new InstalledStages(sessions, context);
        DraftSources drafts = new DraftSources(sessions, context.getBundle());
        FinishedRuns runs = new FinishedRuns(sessions, charts);
        DraftChecks checks = new DraftChecks(sessions);
        RunList list = new RunList(sessions.folder());
        Map<String, Route> routes = new HashMap<>();

        routes.put("GET ", request -> Reply.asset(context.getBundle().getEntry("web/index.html")));
        routes.put("GET web/", request -> Reply.asset(context.getBundle().getEntry(request.path())));
        routes.put("GET charts.js", request -> Reply.asset(request.path(), charts.script()));
        routes.put("GET charts.css", request -> Reply.asset(request.path(), charts.style()));

        routes.put(
                "GET pulse",
                request ->
                        Reply.json(new ServerState(sessions.folder().root().toString(), sessions.stamp(), jobs.all())));
        routes.put("GET catalogue", request -> Reply.json(installed.catalogue()));
        routes.put("GET bundles", request -> Reply.json(installed.bundles()));

        routes.put("GET shelf", request -> Reply.json(drafts.contents()));
        routes.put("POST example", request -> Reply.json(drafts.example(request.text("name"))));
        routes.put("POST experiment", request -> Reply.json(drafts.experiment(request.text("name"))));
        routes.put("POST data", request -> Reply.json(drafts.data(request.text("name"))));
        routes.put("POST copy", request -> Reply.json(drafts.copyOf(request.text("path"))));
        routes.put("POST suggestion", request -> Reply.json(drafts.suggestion(request.json(Draft.class))));
        routes.put(
                "POST upload",
                request -> Reply.json(sessions.folder()
                        .add(
                                "data",
                                request.text("name"),
                                request.body(MOST_UPLOAD_MB, "put the file in the served folder yourself"))));

        routes.put("POST validate", request -> Reply.json(checks.validate(request.json(Draft.class))));
        routes.put("POST portable", request -> Reply.json(checks.portable(request.json(Draft.class))));
        routes.put("POST start", request -> Reply.json(jobs.start(request.json(Draft.class))));
        routes.put("POST cancel", request -> Reply.json(jobs.cancel(request.number("id"))));
        routes.put(
                "GET news",
                request -> Reply.json(
                        jobs.get(request.number("id")).update(request.number("run"), request.number("seen"))));

        routes.put("GET runs", request -> Reply.json(list.all()));
        routes.put("GET runs-stamp", request -> Reply.json(list.stamp()));
        routes.put("GET differences", request -> Reply.json(runs.differences(request.text("a"), request.text("b"))));
        routes.put("GET runs/", request -> Reply.file(runs.file(request.fileName())));
        routes.put("GET run", request -> Reply.json(runs.detail(request.text("path"))));
        routes.put(
                "POST members",
                request -> Reply.json(runs.members(
                        request.text("path"),
                        request.number("branch"),
                        request.number("code"),
                        request.number("skip"))));
        routes.put(
                "POST regroup",
                request -> Reply.json(
                        runs.regroup(request.text("path"), new Regrouping.Anew(request.number("count"), List.of()))));
        routes.put(
                "POST clusters",
                request -> Reply.json(runs.regroup(
                        request.text("path"), request.json(ClusterEdit.class).edit())));
        return routes;
    }
}
