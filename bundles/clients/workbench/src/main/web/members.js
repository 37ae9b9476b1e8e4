/** The panel that lists one code's rows, a page at a time. */

import { button, complaint, el, figure, fill, sentence, table } from "./dom.js";
import { nameOf } from "./runs.js";
import { ask } from "./server.js";

/** @typedef {{ path: string, branch: number, code: number }} Code */

const PAGE = 100;

/**
 * The digits that show a number as it was written. A float32 needs fewer than the double that it was widened to.
 * @param {number | null} value
 */
function digitsOf(value) {
  const narrow = [1, 2, 3, 4, 5, 6, 7, 8, 9].find(
    (digits) => Math.fround(Number(value?.toPrecision(digits))) === value,
  );
  return narrow ?? 17;
}

export function membersPanel() {
  const element = el("aside", { className: "members", ariaLabel: "A code's rows", hidden: true });
  let latest = 0;

  /**
   * @param {Code} chosen
   * @param {string} branch its name; empty if the pipeline has no other
   * @param {number} [skip]
   */
  async function show(chosen, branch, skip = 0) {
    const turn = ++latest;
    const title = `Code ${chosen.code}${branch ? ` of ${branch}` : ""} in ${nameOf(chosen.path)}`;
    /** @type {(summary: string, body: (Node | false)[], ...actions: Node[]) => void} */
    const draw = (summary, body, ...actions) => {
      if (turn !== latest) return;
      const close = button("Close", () => (element.hidden = true));
      const words = [el("h2", {}, title), el("span", { className: "quiet" }, summary)];
      fill(element, el("div", { className: "bar" }, words, el("div", { className: "actions" }, actions, close)), body);
    };
    element.hidden = false;
    draw("Reading the data…", []);
    try {
      /** @type {import("./types.js").Members} */
      const { total, texts, titles, rows, notes } = await ask("members", { ...chosen, skip });
      const end = skip + rows.length;
      const cells = rows.map((row) => [
        figure(row.indexInFile + 1),
        ...row.texts,
        ...row.values.map((x) => figure(x, digitsOf(x))),
      ]);
      const pages = [
        button("Previous", () => show(chosen, branch, skip - PAGE), { disabled: skip === 0 }),
        button("Next", () => show(chosen, branch, end), { disabled: end >= total }),
      ];
      draw(
        total > PAGE ? `${skip + 1}–${end} of ${total} rows` : `${total || "no"} ${total === 1 ? "row" : "rows"}`,
        [
          ...notes.map((note) => el("p", { className: "note" }, sentence(note))),
          total > 0 && table(["Row", ...texts, ...titles], cells),
        ],
        ...(total > PAGE ? pages : []),
      );
    } catch (failure) {
      draw("", [complaint(failure)]);
    }
  }

  return { element, show };
}

/**
 * A way to choose a code without a pointer.
 * @param {{ label: string, size: number, choose: (code: number) => void }[]} codebooks
 */
export function codeChooser(codebooks) {
  const menu = el(
    "select",
    { ariaLabel: "Codebook", hidden: codebooks.length < 2 },
    codebooks.map(({ label }) => new Option(label)),
  );
  const code = el("input", { type: "text", className: "count", ariaLabel: "Code", placeholder: "code" });
  const show = () => {
    const { size = 1, choose } = codebooks[menu.selectedIndex] ?? {};
    code.setCustomValidity(
      /^\d+$/.test(code.value.trim()) && Number(code.value) < size ? "" : `Give a code from 0 to ${size - 1}.`,
    );
    if (code.reportValidity()) choose?.(Number(code.value));
  };
  code.addEventListener("keydown", ({ key }) => key === "Enter" && show());
  return el(
    "p",
    { className: "chooser quiet" },
    "Click a code on a map to see its rows, or give its number:",
    menu,
    code,
    button("Show its rows", show),
  );
}
