// A dialog in which something is chosen by its picture.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, moveInGrid } from "../base/parts.js";
import { closeDialog, openDialog, redraw } from "../base/screen.js";
import { fill, words } from "../base/words.js";

/** @import { View } from "../base/dom.js" */
/** @import { Value } from "../types.js" */

/**
 * @typedef {object} Item
 * @property {Value} value
 * @property {string} label
 * @property {string} [picture] Its address.
 * @property {string} [hint]
 * @property {string} [words] Others that it can be found by.
 *
 * @typedef {object} Gallery
 * @property {string} title
 * @property {(isSearching: boolean) => Item[]} items
 * @property {(item: Item) => boolean} isChosen
 * @property {(item: Item) => unknown} choose
 * @property {() => boolean} [staysOpen]
 * @property {() => View} [tools] Beside the search box.
 * @property {() => View} [foot]
 * @property {string} [tiles] A class for their size.
 */

const AT_A_TIME = 63;

/**
 * @param {Item} item
 * @param {boolean} isChosen
 * @param {() => unknown} choose
 * @param {string} [key] What it is known by while its picture changes.
 */
export function tileView({ label, picture, hint }, isChosen, choose, key = picture ?? label) {
  const face = picture ? h("img", { src: picture, alt: "", loading: "lazy" }) : icon("none");
  return h(
    "button.tile",
    { key, type: "button", "aria-pressed": isChosen, onclick: () => void choose() },
    h("span.face", {}, face),
    h("span", { dir: "auto" }, label),
    hint && h("small", {}, hint),
  );
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[-_]/g, " ");

/**
 * The items that have every word of a search, those with a word that starts so first.
 * @param {Item[]} items
 * @param {string} search
 */
function found(items, search) {
  const parts = plain(search).split(" ").filter(Boolean);
  /** @param {Item} item */
  const rank = (item) =>
    [plain(item.label) === parts.join(" "), ` ${plain(item.label)}`.includes(` ${parts[0]}`), true].indexOf(true);
  const matches = items.filter((item) =>
    parts.every((part) => plain(`${item.label} ${item.hint ?? ""} ${item.words ?? ""}`).includes(part)),
  );
  return parts.length ? matches.toSorted((a, b) => rank(a) - rank(b)) : items;
}

/** @param {Gallery} gallery */
export function openGallery({ title, items, isChosen, choose, staysOpen, tools, foot, tiles }) {
  let [search, most] = ["", AT_A_TIME];
  const oninput = (/** @type {any} */ event) => (([search, most] = [event.target.value, AT_A_TIME]), redraw());
  const pick = (/** @type {Item} */ item) => (staysOpen?.() || closeDialog(), choose(item));
  function body() {
    const all = found(items(Boolean(search)), search);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && search && all.length) (event.preventDefault(), pick(all[0]));
      if (event.key === "ArrowDown")
        /** @type {HTMLElement | null} */ (document.querySelector("dialog .tile"))?.focus();
    };
    const box = { type: "search", value: search, oninput, onkeydown, autofocus: true };
    const shown = all.slice(0, most).map((item) => tileView(item, isChosen(item), () => pick(item)));
    return [
      h(
        "div.tools",
        {},
        h("input", { ...box, placeholder: words.gallery.search, "aria-label": words.gallery.search }),
        tools?.(),
      ),
      h(
        "div.dialog-body.gallery",
        {},
        h("div.tiles", { class: tiles, onkeydown: moveInGrid }, shown),
        h("p.hint", { role: "status" }, !all.length && fill(words.gallery.nothing, { search })),
        all.length > most && button(null, words.gallery.more, () => ((most += AT_A_TIME), redraw())),
        foot?.(),
      ),
    ];
  }
  openDialog({ title, size: "wide", body });
}
