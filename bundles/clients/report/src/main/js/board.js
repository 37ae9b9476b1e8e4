/** Arranges the summary and the charts of one run, or of two side by side. */
import { claimCharts, claims } from "./claims.js";
import { pairCharts } from "./densities.js";
import { Figure } from "./figure.js";
import { groupCharts } from "./groups.js";
import { heaviestColumns } from "./heaviest.js";
import { mapCharts } from "./maps.js";
import { extentOf, grouped } from "./numbers.js";
import { registerShapes } from "./paint.js";
import { spaceCharts } from "./space.js";
import { summary } from "./summary.js";
import { runsTable, sweepCharts } from "./sweep.js";
import { button, make, number } from "./text.js";
import { theoryCharts, trainingCharts } from "./theory.js";
import { treeCharts } from "./tree.js";
import { timeCharts } from "./time.js";
import { vectorCharts } from "./vectors.js";

/** Each section's id, its heading, and how many charts it shows before it is asked for more. */
const SECTIONS = /** @type {const} */ ([
  ["claims", "Claims", 12],
  ["summary", "Summary", 0],
  ["sweep", "Sweep", 4],
  ["patterns", "Patterns", 6],
  ["time", "In time", 6],
  ["maps", "Maps", 24],
  ["planes", "Component planes", 12],
  ["heaviest", "Heaviest columns", 0],
  ["vectors", "Code vectors", 6],
  ["clusters", "Groups", 6],
  ["training", "Training", 6],
  ["theory", "Theory", 24],
]);

/** The most charts of one section on paper. */
const MOST_PRINTED = 100;

/** @param {Views} views */
function chartsOf(views) {
  const branches = views.branches ?? [];
  return [
    ...claimCharts(views),
    ...sweepCharts(views),
    ...spaceCharts(views),
    ...branches.flatMap(mapCharts),
    ...branches.flatMap(vectorCharts),
    ...groupCharts(views),
    ...treeCharts(views),
    ...pairCharts(views),
    ...timeCharts(views),
    ...trainingCharts(views),
    ...theoryCharts(views),
  ];
}

/**
 * Sets an element's children, leaving them alone if they are already right, so that a click on one is not lost.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  if (children.length !== parent.children.length || children.some((child, i) => child !== parent.children[i])) {
    parent.replaceChildren(...children);
  }
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {number} limit
 * @param {() => void} redraw
 */
function sectionOf(id, heading, limit, redraw) {
  const [grid, words] = [make("div", "charts"), make("div", "words")];
  const more = button("", () => {
    section.limit += Math.max(24, section.limit);
    redraw();
  });
  more.className = "more";
  const rest = make("p", "lead unprinted");
  const element = make("section", "", make("h2", "", heading), grid, more, rest, words);
  element.dataset.section = id;
  const section = { id, heading, limit, element, grid, words, more, rest };
  return section;
}

/**
 * @param {HTMLElement} element
 * @param {Views[]} first
 * @param {BoardOptions} [options]
 */
function show(element, first, { onCode, names: given, sections: wanted, linkOf, differences } = {}) {
  registerShapes();
  const root = make("div", "fmc board");
  element.replaceChildren(root);
  let runs = first;
  let printing = false;
  /** @type {Map<string, Figure>} */
  const figures = new Map();
  const sections = SECTIONS.filter(([id]) => wanted?.includes(id) ?? true).map(([id, heading, limit]) =>
    sectionOf(id, heading, limit, () => update(runs)),
  );

  /**
   * @param {string} id
   * @param {string[]} names
   */
  function wordsOf(id, names) {
    if (id === "summary") return summary(runs, names, differences);
    if (id === "claims") {
      return runs.flatMap((views, r) => [
        ...(runs.length > 1 && views.expect?.length ? [make("h3", "", names[r])] : []),
        ...claims(views),
      ]);
    }
    if (id === "heaviest") {
      return runs.flatMap((views, r) => {
        const lists = (views.branches ?? []).flatMap(heaviestColumns);
        return runs.length > 1 && lists.length > 0 ? [make("h3", "", names[r]), ...lists] : lists;
      });
    }
    return id === "sweep"
      ? runs.flatMap((views) => (views.sweep ? [make("div", "card", ...runsTable(views, views.sweep, linkOf))] : []))
      : [];
  }

  /**
   * @param {number} run
   * @param {Chart} chart
   */
  function figureFor(run, chart) {
    const key = `${run} ${chart.id}`;
    const clicked = (/** @type {{branch: number, code: number}} */ target) => onCode?.({ run, ...target });
    const figure = figures.get(key) ?? new Figure(chart, onCode && clicked);
    figures.set(key, figure);
    return figure;
  }

  /** @param {Views[]} latest */
  function update(latest) {
    runs = latest;
    const names = given ?? runs.map((views) => views.name);
    const paired = runs.length > 1;
    const all = runs.flatMap((views, run) => chartsOf(views).map((chart) => ({ run, chart })));
    const kept = new Set();
    for (const section of sections) {
      const rows = [
        ...grouped(
          all.filter(({ chart }) => chart.section === section.id),
          ({ chart }) => chart.id,
        ).values(),
      ];
      const limit = printing ? Math.max(section.limit, MOST_PRINTED) : section.limit;
      const shown = rows.slice(0, limit).flatMap((row) => {
        const ends = row.flatMap(({ chart }) => chart.extent ?? []);
        return row.map(({ run, chart }) => {
          const figure = figureFor(run, chart);
          kept.add(figure);
          figure.element.className = `card ${chart.size ?? ""} ${paired ? `side-${run}` : ""}`;
          figure.set(
            chart,
            ends.length > 0 ? extentOf(ends) : undefined,
            paired ? `${chart.title}: ${names[run]}` : chart.title,
            names[run],
          );
          return figure.element;
        });
      });
      arrange(section.grid, shown);
      const alone = !paired && rows.length === 1 && !rows[0][0].chart.size && !["sweep", "claims"].includes(section.id);
      section.element.classList.toggle("half", alone);
      section.more.hidden = rows.length <= section.limit;
      section.more.textContent = `Show more (${number(rows.length - section.limit)} left)`;
      section.rest.textContent =
        rows.length > limit ? `${number(rows.length - limit)} more charts are not printed.` : "";
      section.words.replaceChildren(...wordsOf(section.id, names));
    }
    for (const [key, figure] of figures) {
      if (!kept.has(figure) && figures.delete(key)) figure.dispose();
    }
    root.classList.toggle("paired", paired);
    root.dataset.epochs = String(runs[0]?.history?.count ?? 0);
    arrange(
      root,
      sections.filter(({ grid, words }) => grid.firstChild ?? words.firstChild).map((section) => section.element),
    );
  }

  /** @param {Event} event */
  function onPrint({ type }) {
    printing = type === "beforeprint";
    update(runs);
    figures.forEach((figure) => (printing ? figure.print() : figure.unprint()));
  }

  const shown = new AbortController();
  for (const type of ["beforeprint", "afterprint"]) addEventListener(type, onPrint, { signal: shown.signal });
  update(first);
  return {
    update,
    drawAll: () => figures.forEach((figure) => figure.draw()),
    dispose() {
      shown.abort();
      figures.forEach((figure) => figure.dispose());
      root.remove();
    },
  };
}

/** @param {Views} views */
function page(views) {
  document.title = `${views.name} – fmc report`;
  const [contents, body] = [make("nav"), make("main")];
  const above = make("small", "", "fmc report");
  if (views.study) {
    // This page is written before its sweep ends, and cannot see whether that did.
    const link = Object.assign(make("a", "", views.study), { href: "../report.html" });
    above.append(" · a run of ", link, ", which has a report if all of its runs finished");
  }
  document.body.append(make("header", "fmc", above, make("h1", "", views.name), contents), body);
  const board = show(body, [views], {
    linkOf: (folder, hasReport) => (hasReport ? `./${encodeURIComponent(folder)}/report.html` : undefined),
  });
  for (const section of body.querySelectorAll("section")) {
    const link = make("a", "", section.querySelector("h2")?.textContent ?? "");
    link.href = `#${(section.id = section.dataset.section ?? "")}`;
    // A chart gets its height when it is drawn, which would move the section after the jump.
    link.addEventListener("click", board.drawAll);
    contents.append(link);
  }
  if (location.hash) board.drawAll();
}

globalThis.fmcCharts = { show, page };
