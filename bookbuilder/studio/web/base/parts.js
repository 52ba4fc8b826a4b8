// Small parts that many views use.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { entry, words } from "./words.js";

/** @import { Props, View } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Work } from "../types.js" */

/**
 * A button with an icon and its words.
 * @param {IconName | null} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function button(name, label, act, props = {}) {
  // After the first click of two on a bin, the next thing has slid under the pointer.
  const onclick = (/** @type {MouseEvent} */ event) => void ((name !== "bin" || event.detail < 2) && act());
  return h("button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/**
 * A button that shows only its icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export const iconButton = (name, label, act, props = {}) =>
  button(name, "", act, { class: "quiet", "aria-label": label, title: label, ...props });

/**
 * @param {string} title
 * @param {View[]} content
 */
export const section = (title, ...content) => h("section", { key: title }, h("h3", {}, title), content);

/**
 * @param {string} group
 * @param {string} name
 */
export const sampleAddress = (group, name) => `/samples/${group}/${name}.webp`;

/** @param {Work} work */
export function progressView(work) {
  const label = entry(words.stages, work.stage ?? "") ?? words.working;
  const style = { "--part": String(work.part ?? 0) };
  const bar = { role: "progressbar", "aria-label": label, "aria-valuenow": work.part && Math.round(100 * work.part) };
  return h("div.progress", {}, h("span", {}, label), h("div.bar", { ...bar, class: !work.part && "unsure", style }));
}

/**
 * Lets the arrow keys move among the buttons of a grid.
 * @param {KeyboardEvent} event
 */
export function moveInGrid(event) {
  const buttons = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const columns = buttons.filter((one) => one.offsetTop === buttons[0].offsetTop).length;
  const step = entry({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }, event.key);
  const next = step && buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step];
  if (next) (event.preventDefault(), next.focus());
}
