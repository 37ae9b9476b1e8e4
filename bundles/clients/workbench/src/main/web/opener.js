/** The dialogue that opens an example, an experiment or a data file. */

import { button, complaint, el, fill } from "./dom.js";
import { get, post } from "./server.js";

/** @import { Opened, Shelf } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {(opened: Opened) => void} use
 */
export async function showOpener(root, use) {
  const message = el("div");
  const lists = el("div", { className: "shelves" });
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { ariaLabel: "Open", onclose: () => dialog.remove() });

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    fill(message, el("p", { className: "note" }, "Reading…"));
    lists.inert = true;
    try {
      await work();
      fill(message);
    } catch (failure) {
      fill(message, complaint(failure));
    }
    lists.inert = false;
  }

  /**
   * @param {string} route
   * @param {string} name
   */
  async function choose(route, name) {
    const opened = await post(route, { name });
    if (dialog.open) use(opened);
    dialog.close();
  }

  /** @type {(title: string, route: string, names: string[]) => HTMLElement} */
  const shelf = (title, route, names) =>
    el(
      "section",
      {},
      el("h3", {}, title),
      names.map((name) => button(name, () => attempt(() => choose(route, name)), { className: "item" })),
      names.length === 0 && el("p", { className: "quiet" }, "None in this folder."),
    );

  const picker = el("input", {
    type: "file",
    hidden: true,
    onchange: () =>
      attempt(async () => {
        const file = picker.files?.[0];
        picker.value = "";
        if (file && /\.json$/i.test(file.name)) {
          use({ draft: { name: file.name.slice(0, -".json".length), base: "", json: await file.text() }, notes: [] });
          dialog.close();
        } else if (file) {
          await choose("data", await post("upload", { name: file.name }, file));
        }
      }),
  });
  const upload = button("Copy a file in…", () => picker.click(), {
    title: "Data goes into the subfolder data, and an experiment becomes the draft",
  });

  const close = el(
    "div",
    { className: "actions" },
    upload,
    picker,
    button("Close", () => dialog.close()),
  );
  root.append(fill(dialog, el("div", { className: "bar" }, el("h2", {}, "Open"), close), message, lists));
  dialog.showModal();
  await attempt(async () => {
    /** @type {Shelf} */
    const { data, experiments, examples } = await get("shelf");
    fill(
      lists,
      shelf("Your data", "data", data),
      shelf("Your experiments", "experiment", experiments),
      shelf("Examples", "example", examples),
    );
  });
}
