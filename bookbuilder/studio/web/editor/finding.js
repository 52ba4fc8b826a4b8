// Takes the user to the field of a key, wherever that is.

import { redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { openPupils } from "../panels/pupils.js";
import { book, startsWith } from "./book.js";
import { pickChapter, pickCover, pickMaze, pickPage, selection } from "./selection.js";

/** @import { Key } from "../types.js" */

/** @param {Key} key */
export const fieldId = (key) => `field-${encodeURIComponent(key.join("."))}`;

/**
 * Puts the focus in the field of a key, or of the nearest key above it. Returns whether the panel has one.
 * @param {Key} key
 */
function focusField(key) {
  const keys = key.map((_, n) => key.slice(0, key.length - n));
  const field = keys
    .map(fieldId)
    .map((id) => document.getElementById(id) ?? document.getElementById(`tile-${id}`))
    .find(Boolean);
  field?.focus();
  field?.closest(".field")?.scrollIntoView({ block: "nearest" });
  return Boolean(field);
}

/** @param {Key} key */
function openPanelOf(key) {
  const outline = book.news.book;
  const start = key.findLastIndex((step) => step === "chapters" || step === "extra_chapters");
  const chapter = start >= 0 && key.length > start + 1 && key.slice(0, start + 2);
  const page = outline?.pages.findIndex((one) => one.listedAt.length && startsWith(key, one.listedAt)) ?? -1;
  selection.tab = "page";
  if (page >= 0) pickPage(page);
  else if (chapter && key[start + 2] === "mazes" && outline) {
    /** @param {{ chapter: number, place: number }} maze */
    const isMeant = (maze) => startsWith(key, [...outline.chapters[maze.chapter].key, "mazes", maze.place]);
    const number = outline.mazes.findIndex(isMeant) + 1;
    if (number) pickMaze(number);
    else pickChapter(chapter);
  } else if (chapter) pickChapter(chapter);
  else if (["pupils", "groups", "one_maze_per"].includes(String(key[0]))) openPupils();
  else if (key[0] === "cover" && (outline?.coverSize || outline?.pages[0].kind === "cover")) pickCover();
  else if (["chapters", "front", "back"].includes(String(key[0]))) selection.tab = "contents";
  else selection.tab = Object.hasOwn(catalog.sections.Book, key[0] ?? "") ? "book" : "file";
}

/**
 * Shows the field of a key: in the panel that is open, or else in its own, if need be among the rare keys.
 * @param {Key} key
 */
export function showField(key) {
  const unfolded = () => (selection.unfolded.add("more"), redraw(() => focusField(key)));
  const inOwnPanel = () => (openPanelOf(key), redraw(() => focusField(key) || unfolded()));
  redraw(() => focusField(key) || inOwnPanel());
}
