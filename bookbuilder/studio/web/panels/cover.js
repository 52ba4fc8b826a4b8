// The panel of the cover, with its layouts and colors side by side.

import { h } from "../base/dom.js";
import { button, moveInGrid, section } from "../base/parts.js";
import { closeDialog, openDialog, redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { aboutChoice, aboutKey, fill, words } from "../base/words.js";
import { book, bookKey, set, valueAt } from "../editor/book.js";
import { isCurrent } from "../editor/painting.js";
import { problemsAt } from "../editor/problems.js";
import { selection } from "../editor/selection.js";
import { bookFields, field, rareFields } from "../forms/fields.js";
import { heroTile } from "../forms/looks.js";
import { listOf } from "../forms/values.js";

const REST_MILLISECONDS = 500; // after a change, before other fronts may keep the next one waiting

/** @type {Map<string, { address: string, hasCome: boolean }>} The other fronts, by their key and value. */
const fronts = new Map();
let [restsUntil, restedFor] = [0, ""];

/** Whether the book has lain still for long enough. */
function isAtRest() {
  if (book.unsaved || book.news.work || !isCurrent(selection.page)) return false;
  if (restedFor !== `${book.id} ${book.revision}`) {
    [restedFor, restsUntil] = [`${book.id} ${book.revision}`, performance.now() + REST_MILLISECONDS];
    setTimeout(redraw, REST_MILLISECONDS + 1);
  }
  return performance.now() > restsUntil;
}

/**
 * The book's front with each value of a key. They are painted one at a time, and keep their old pictures meanwhile.
 * @param {"layout" | "color"} name
 * @param {() => void} [then] Is called when one is chosen.
 */
function frontsView(name, then) {
  const key = keyOf(name);
  const [width, height] = book.news.book?.size ?? [1, 1];
  let isFree = isAtRest();
  const tiles = catalog.sections.Cover[name].choices.map((value) => {
    const [id, address] = [
      `${book.id} ${name} ${value}`,
      `/api/books/${book.id}/other-front?name=${name}&value=${value}&at=${book.numbers.book}`,
    ];
    if (isFree && fronts.get(id)?.address !== address) fronts.set(id, { address, hasCome: false });
    const front = fronts.get(id);
    isFree &&= Boolean(front?.hasCome);
    const settle = () => void (front && !front.hasCome && ((front.hasCome = true), redraw()));
    const picture = front && h("img", { src: front.address, alt: "", onload: settle, onerror: settle });
    const style = { "aspect-ratio": String(width / height), background: catalog.colors[value] };
    const props = { "aria-pressed": valueAt(key) === value, onclick: () => (then?.(), void set(key, value)) };
    return h(
      "button.tile",
      props,
      h("span.face", { style }, picture),
      h("span", {}, aboutChoice("cover", value).label),
    );
  });
  return h("div.tiles.fronts", { onkeydown: moveInGrid }, tiles);
}

/** @param {string} name Of a key of the cover. */
const keyOf = (name) => [...bookKey("cover"), name];

/**
 * The named colors, and a way back to the usual one.
 * @param {"color" | "title_color"} name
 */
function swatchesView(name) {
  const key = keyOf(name);
  const swatches = Object.entries(catalog.colors).map(([color, background]) => {
    const [label, isChosen] = [aboutChoice("color", color).label, valueAt(key) === color];
    const props = { style: { background }, title: label, "aria-label": label, "aria-pressed": isChosen };
    return h("button.swatch", { ...props, onclick: () => void set(key, color) });
  });
  return [
    h("div.swatches", { role: "group", "aria-label": aboutKey(name, "Cover").label, onkeydown: moveInGrid }, swatches),
    valueAt(key) !== undefined && button(null, words.cover.usualColor, () => set(key, null), { class: "link" }),
  ];
}

function compareView() {
  const body = () => h("div.dialog-body", {}, frontsView("color", closeDialog));
  const compare = () => openDialog({ title: words.cover.colors, size: "wide", body });
  return button(null, words.cover.compare, compare, { class: "link" });
}

/** A tile for each hero that was chosen, and one for the next. */
function heroTiles() {
  const [key, about] = [keyOf("picture"), aboutKey("picture", "Cover")];
  const [typed, friend] = [valueAt(key), words.cover.friend];
  const chosen = listOf(typed);
  const keyAt = (/** @type {number} */ index) => (index || Array.isArray(typed) ? [...key, index] : key);
  const tiles = Array.from({ length: Math.min(chosen.length + 1, catalog.mostOnCover) }, (_, index) =>
    heroTile(keyAt(index), index ? { ...friend, label: fill(friend.label, { n: index }) } : about, undefined),
  );
  return [h("div.tiles.looks", {}, tiles), problemsAt(key)];
}

export function coverPanel() {
  const hasBack = Boolean(book.news.book?.coverSize);
  return h(
    "div.panel",
    { key: "cover" },
    h("h2", {}, words.cover.title),
    bookFields("title", "subtitle", "author"),
    section(aboutKey("layout", "Cover").label, frontsView("layout")),
    section(aboutKey("color", "Cover").label, swatchesView("color"), compareView()),
    section(aboutKey("title_color", "Cover").label, swatchesView("title_color")),
    section(words.cover.pictures, heroTiles(), field("Cover", keyOf("art"))),
    section(
      words.maze.words,
      ["font", "ages", ...(hasBack ? ["back_text"] : [])].map((name) => field("Cover", keyOf(name))),
    ),
    rareFields("Cover", keyOf, ["picture", "art", "font", "ages", ...(hasBack ? ["back_text"] : [])]),
  );
}
