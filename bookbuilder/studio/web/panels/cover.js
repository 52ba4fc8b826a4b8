// The panel of the cover, with its layouts and colors side by side.

import { h } from "../base/dom.js";
import { button, moveInGrid, section } from "../base/parts.js";
import { closeDialog, openDialog, redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { aboutChoice, aboutKey, words } from "../base/words.js";
import { book, bookKey, set, valueAt } from "../editor/book.js";
import { isCurrent } from "../editor/painting.js";
import { problemsAt } from "../editor/problems.js";
import { selection } from "../editor/selection.js";
import { bookFields, field, rareFields } from "../forms/fields.js";
import { heroTile } from "../forms/looks.js";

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
  const key = [...bookKey("cover"), name];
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

function colorsView() {
  const key = [...bookKey("cover"), "color"];
  const swatches = Object.entries(catalog.colors).map(([name, background]) => {
    const label = aboutChoice("color", name).label;
    const props = { style: { background }, title: label, "aria-label": label, "aria-pressed": valueAt(key) === name };
    return h("button.swatch", { ...props, onclick: () => void set(key, name) });
  });
  const body = () => h("div.dialog-body", {}, frontsView("color", closeDialog));
  const compare = () => openDialog({ title: words.cover.colors, size: "wide", body });
  return [
    h("div.swatches", { onkeydown: moveInGrid }, swatches),
    button(null, words.cover.compare, compare, { class: "link" }),
  ];
}

export function coverPanel() {
  const keyOf = (/** @type {string} */ name) => [...bookKey("cover"), name];
  const hasBack = Boolean(book.news.book?.coverSize);
  return h(
    "div.panel",
    { key: "cover" },
    h("h2", {}, words.cover.title),
    bookFields("title", "subtitle", "author"),
    section(aboutKey("layout", "Cover").label, frontsView("layout")),
    section(aboutKey("color", "Cover").label, colorsView()),
    section(
      words.cover.pictures,
      h("div.tiles.looks", {}, heroTile(keyOf("picture"), aboutKey("picture", "Cover"), undefined)),
      problemsAt(keyOf("picture")),
      field("Cover", keyOf("art")),
    ),
    section(words.maze.words, field("Cover", keyOf("ages")), hasBack && field("Cover", keyOf("back_text"))),
    rareFields("Cover", keyOf, ["picture", "art", "ages", ...(hasBack ? ["back_text"] : [])]),
  );
}
