/** Elements and words. Text only ever enters a page as text nodes. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {...(Node | string)} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const element = make("button", "", label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * A table that scrolls sideways if it must.
 * @param {string[]} header
 * @param {(Node | string)[][]} rows
 * @param {string[]} [classes] one for each column
 */
export function table(header, rows, classes = []) {
  const head = make("tr", "", ...header.map((name, c) => make("th", classes[c], name)));
  const body = rows.map((cells) => make("tr", "", ...cells.map((cell, c) => make("td", classes[c], cell))));
  return make("div", "scrolls", make("table", "", make("thead", "", head), make("tbody", "", ...body)));
}

/**
 * @param {number | null | undefined} value
 * @param {number} [digits] significant ones; the whole part keeps all of its own
 */
export function number(value, digits = 4) {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e12)
      ? Number(value.toPrecision(digits)).toExponential()
      : (size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)) + 0).toLocaleString("en", {
          maximumFractionDigits: 20,
        });
  return text.replace(/^-/, "−");
}

/**
 * With enough digits to tell apart values that lie in an extent.
 * @param {number} value
 * @param {Extent} extent
 */
export function numberIn(value, [low, high], digits = 3) {
  // What is tiny beside the extent is rounding error.
  if (Math.abs(value) < 1e-7 * (high - low)) return "0";
  const more = high > low ? Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low))) : 0;
  return number(value, Math.min(15, digits + Math.max(0, more)));
}

/** @param {number} share */
export function percent(share) {
  return `${number(100 * share, 3)}%`;
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @param {number} most
 */
export function clipped(text, most) {
  const letters = [...text.replace(/\s+/g, " ")];
  return letters.length <= most ? letters.join("") : `${letters.slice(0, most - 1).join("")}…`;
}

/**
 * Names cut to a length, in a way that leaves different ones different. Where that cannot be, they stay longer.
 * @param {string[]} names
 * @param {number} most
 */
export function shortened(names, most) {
  const count = new Set(names).size;
  const ends = names.map((name) => clipped(name, most));
  if (new Set(ends).size === count) return ends;
  // The words that all have in the same place say nothing.
  const words = names.map((name) => name.match(/[\p{L}\p{N}]+[^\p{L}\p{N}]*|[^\p{L}\p{N}]+/gu) ?? []);
  const shared = words[0].map((word, w) => words.every((own) => own[w] === word));
  const telling = words.map((own) =>
    own
      .map((word, w) => (shared[w] ? "…" : word))
      .join("")
      .replace(/[_ .-]*…+/g, "…"),
  );
  /** @type {(name: string, head: number) => string} */
  const gapped = (name, head) => {
    const letters = [...name];
    return letters.length <= most ? name : [...letters.slice(0, head), "…", ...letters.slice(head + 1 - most)].join("");
  };
  const ways = [
    telling.map((name) => clipped(name, most)),
    telling.map((name) => gapped(name, Math.floor(most / 2) - 1)),
    telling.map((name) => gapped(name, 0)),
    telling,
  ];
  return ways.find((way) => new Set(way).size === count) ?? names;
}

/**
 * A value from an experiment, on one line.
 * @param {unknown} value
 * @returns {string}
 */
export function plain(value) {
  if (Array.isArray(value)) return value.length === 0 ? "none" : value.map(plain).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "none");
  if ("from" in value && "to" in value) {
    return `${value.from} → ${value.to}${"curve" in value && value.curve !== "exponential" ? ` (${value.curve})` : ""}`;
  }
  const rest = parameters(value).join(", ");
  if (!("type" in value)) return `(${rest})`;
  return rest ? `${value.type} (${rest})` : String(value.type);
}

/**
 * A stage's parameters that say something, each as "name value".
 * @param {object} stage
 */
export function parameters(stage) {
  return Object.entries(stage)
    .filter(([key, value]) => key !== "type" && value !== null && ![value].flat().every((part) => part === false))
    .map(([key, value]) => `${key} ${key === "shape" ? [value].flat().join(" × ") : plain(value)}`);
}
