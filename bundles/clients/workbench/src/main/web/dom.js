/** Builds elements. Strings become text nodes, never markup, so users' text stays text. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {import("./types.js").Properties} [properties]
 * @param {...(Child | Child[])} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {import("./types.js").Properties} [properties]
 */
export function button(label, onclick, properties = {}) {
  return el("button", { type: "button", onclick, ...properties }, label);
}

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows a number's cell is set to the right
 */
export function table(headings, rows) {
  const numeric = headings.map((_, c) => rows.some((row) => row[c] instanceof HTMLDataElement));
  const align = (/** @type {number} */ c) => ({ className: numeric[c] ? "number" : "" });
  const head = el("tr", {}, ...headings.map((heading, c) => el("th", align(c), heading)));
  const body = rows.map((row) => el("tr", {}, ...row.map((cell, c) => el("td", align(c), cell))));
  return el(
    "div",
    { className: "scroll" },
    el("table", { className: "list" }, el("thead", {}, head), el("tbody", {}, body)),
  );
}

/**
 * A number for a table; nothing if it is missing.
 * @param {number | null | undefined} value
 * @param {number} [digits]
 */
export function figure(value, digits = 4) {
  if (typeof value !== "number") return null;
  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(digits));
  return el("data", { value: String(value) }, String(shown));
}

/** @param {unknown} failure an error, or a message */
export function complaint(failure) {
  return el("p", { className: "fault", role: "alert" }, failure instanceof Error ? failure.message : String(failure));
}

/**
 * @param {string} title
 * @param {...Child} actions
 */
export function heading(title, ...actions) {
  return el("div", { className: "bar" }, el("h1", {}, title), el("div", { className: "actions" }, actions));
}

/**
 * The address of one of the workbench's pages.
 * @param {string} page
 * @param {Record<string, string>} query
 */
export function addressOf(page, query) {
  return `#${page}?${new URLSearchParams(query)}`;
}

/**
 * Hands the user a JSON file.
 * @param {string} name
 * @param {string} text
 */
export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([`${text.trimEnd()}\n`], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/\.?$/, ".");
}
