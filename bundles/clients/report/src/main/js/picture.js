/** A chart as a picture that stands alone, with its title and its caption, for saving and for print. */
import { FAINT, FONT, INK, textWidth } from "./colours.js";
import { make } from "./text.js";

export const SVG = "http://www.w3.org/2000/svg";

/** A PNG has this many pixels to each on the screen, which is enough for print. */
const PRINT_SCALE = 3;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/**
 * Breaks text into lines: between words, or within one that is too long for a line.
 * @param {string} text
 * @param {number} room the width of a line in the charts' own font
 */
function wrapped(text, room) {
  const pieces = text.split(/(?<= )/).flatMap((word) => (textWidth(word) > room ? [...word] : [word]));
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces.filter(Boolean)) {
    if (lines.length > 0 && textWidth(lines[lines.length - 1] + piece.trimEnd()) <= room)
      lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

/**
 * @param {Drawing} drawing
 * @param {number} width
 * @param {{title: string, source: string, caption: string}} words the source says which run and which choices it shows
 */
export function pictureOfChart({ height, option }, width, { title, source, caption }) {
  const sheet = make("div");
  const copy = echarts.init(sheet, undefined, { renderer: "svg", width, height });
  copy.setOption({ ...option });
  copy.getZr().flush();
  const parts = [...(sheet.querySelector("svg")?.cloneNode(true).childNodes ?? [])];
  copy.dispose();

  let y = 2;
  /** @type {(text: string, size: number, fill: string, weight: string) => Element[]} */
  const paragraph = (text, size, fill, weight) =>
    wrapped(text, ((width - 12) * (weight === "bold" ? 11 : 12)) / size).map((line) =>
      shape(
        "text",
        { x: 6, y: (y += size + 4), fill, "font-size": size, "font-family": FONT, "font-weight": weight },
        line,
      ),
    );
  const head = [...paragraph(title, 14, INK, "bold"), ...paragraph(source, 11, FAINT, "normal")];
  const chart = shape("g", { transform: `translate(0 ${y + 8})` }, ...parts);
  y += 8 + height;
  const foot = paragraph(caption, 11, FAINT, "normal");
  const size = { width, height: y + 8 };
  const ground = shape("rect", { ...size, fill: "#ffffff" });
  return shape("svg", { ...size, viewBox: `0 0 ${width} ${size.height}` }, ground, chart, ...head, ...foot);
}

/**
 * @param {Element} picture
 * @param {string} name of the file, without its extension
 * @param {string} format SVG or PNG
 */
export async function savePicture(picture, name, format) {
  // The browser's serialiser escapes text; this ECharts' own does not.
  const text = new XMLSerializer().serializeToString(picture);
  const file = format === "SVG" ? new Blob([text], { type: "image/svg+xml" }) : await rasterised(text);
  const link = make("a");
  link.download = `${name.replace(/[^\p{L}\p{N}.-]+/gu, "_").slice(0, 100)}.${format.toLowerCase()}`;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterised(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = make("canvas");
  [canvas.width, canvas.height] = [PRINT_SCALE * image.width, PRINT_SCALE * image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
