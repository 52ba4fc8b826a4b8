// The lists of extra pages: at the front and the back, and before and after a chapter.

import { h } from "../base/dom.js";
import { draggable } from "../base/dragging.js";
import { button, iconButton, sampleAddress } from "../base/parts.js";
import { catalog } from "../base/server.js";
import { baseName, chooseFile } from "../base/uploads.js";
import { aboutChoice, aboutKey, fill, words } from "../base/words.js";
import { book, bookKey, change, isSameKey, removeItem, set, valueAt } from "../editor/book.js";
import { fieldId, showField } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { pickPage, selection, turnToNext } from "../editor/selection.js";
import { openGallery } from "./gallery.js";
import { listOf, saysNo } from "./values.js";

/** @import { Key, Page, Value } from "../types.js" */

/**
 * The pages of a list, or those that the book has there if it is not typed.
 * @param {Key} key
 */
function pagesIn(key) {
  const typed = valueAt(key);
  return saysNo(typed) ? [] : listOf(typed ?? book.news.book?.usual[String(key.at(-1))]);
}

/** @param {Key} key */
const isList = (key) => Array.isArray(valueAt(key));

/** @type {(key: Key) => (page: Page) => boolean} */
const isListedAt = (key) => (page) => isSameKey(page.listedAt, key);

/**
 * @param {Key} key
 * @param {Value} page
 */
export function addPage(key, page) {
  const pages = pagesIn(key);
  const own = [...key, pages.length];
  const selectText = () =>
    /** @type {HTMLInputElement | null} */ (document.getElementById(fieldId([...own, "title"])))?.select();
  turnToNext((outline) => outline.pages.findIndex(isListedAt(own)), selectText);
  if (typeof page === "object") Object.assign(selection, { tab: "page", chapter: null }); // where its words are typed
  return isList(key) ? change("add", { key, value: page }) : set(key, [...pages, page]);
}

/** @param {Key} key Of a page in its list. */
export function removePage(key) {
  const list = key.slice(0, -1);
  const others = pagesIn(list).filter((_, index) => index !== key.at(-1));
  const said = words.contents.pageRemoved;
  return isList(list) && others.length ? removeItem(key, said) : set(list, others.length ? others : "none", said);
}

/**
 * @param {Key} key
 * @param {number} index
 * @param {number} into
 */
function movePage(key, index, into) {
  const pages = pagesIn(key);
  if (isList(key)) return change("move", { key: [...key, index], into });
  return set(key, pages.toSpliced(index, 1).toSpliced(into, 0, pages[index]));
}

/** @param {Key} key */
function openPageGallery(key) {
  const kinds = [
    ...catalog.sections.Book.front.choices,
    "text",
    "image",
    ...(key.at(-1) === "front" ? ["dedication"] : []),
  ];
  const items = kinds.map((kind) => ({
    value: kind,
    picture: sampleAddress("page", kind === "dedication" ? "text" : kind),
    ...aboutChoice("page", kind),
  }));
  /** @param {{ value: string }} item */
  const choose = ({ value }) => {
    if (value === "image") chooseFile("image", (image) => addPage(key, { image }));
    else if (value === "dedication") showField(bookKey(value));
    else void addPage(key, value === "text" ? words.contents.newPage : value);
  };
  openGallery({ title: words.contents.addPage, items: () => items, isChosen: () => false, choose, tiles: "pages" });
}

/**
 * The buttons that move or remove a row of a list.
 * @param {string} title
 * @param {number} index
 * @param {number} count
 * @param {{ move: (into: number) => unknown, remove: () => unknown, isLocked?: boolean, keepsOne?: boolean }} row
 */
export function rowButtons(title, index, count, { move, remove, isLocked, keepsOne }) {
  const { earlier, later, remove: removeLabel } = words.contents;
  return [
    iconButton("up", fill(earlier, { title }), () => move(index - 1), { disabled: isLocked || index === 0 }),
    iconButton("down", fill(later, { title }), () => move(index + 1), { disabled: isLocked || index === count - 1 }),
    iconButton("bin", fill(removeLabel, { title }), remove, { disabled: isLocked || (keepsOne && count === 1) }),
  ];
}

/**
 * Gives each of some values a key that moves with it, so that its buttons keep the focus.
 * @param {Value[]} values
 */
export function rowKeys(values) {
  const texts = values.map((value) => JSON.stringify(value));
  return texts.map((text, index) => `${text} ${texts.slice(0, index).filter((other) => other === text).length}`);
}

/** @param {Key} key */
export function pageList(key) {
  const pages = pagesIn(key);
  const keys = rowKeys(pages);
  const rows = pages.map((page, index) => {
    const own = page?.title ?? page?.text ?? page?.caption ?? (page?.image && baseName(page.image));
    const title = String(own ?? aboutChoice("page", String(page)).label);
    const at = book.news.book?.pages.findIndex(isListedAt([...key, index])) ?? -1;
    const row = {
      move: (/** @type {number} */ into) => movePage(key, index, into),
      remove: () => removePage([...key, index]),
    };
    const open = button(null, title, () => at >= 0 && pickPage(at), { class: "name", dir: "auto" });
    return h(
      "li",
      { key: keys[index], ...draggable(String(key), index, (from) => movePage(key, from, index)) },
      open,
      rowButtons(title, index, pages.length, row),
    );
  });
  const label = aboutKey(String(key.at(-1))).label;
  return h(
    "section",
    { key: label },
    h("h3", {}, label),
    rows.length > 0 && h("ul.rows", {}, rows),
    problemsAt(key),
    button("plus", words.contents.addPage, () => openPageGallery(key), { class: "add" }),
  );
}
