// The panel of what is picked: a maze, a chapter, the cover or another page.

import { h } from "../base/dom.js";
import { button } from "../base/parts.js";
import { aboutChoice, aboutKey, entry, words } from "../base/words.js";
import { book, valueAt } from "../editor/book.js";
import { pageAt, selection } from "../editor/selection.js";
import { bookFields, fileMenu, labelled, textBox } from "../forms/fields.js";
import { removePage } from "../forms/page-lists.js";
import { bookPanel } from "./book.js";
import { chapterPanel } from "./chapter.js";
import { coverPanel } from "./cover.js";
import { mazePanel, pickedMaze } from "./maze.js";

/** @import { Page } from "../types.js" */

const FRONT_PAGES = 5; // on a blank one among these, people look for the dedication
/** The keys of the book that each kind of page prints. */
const KEYS = {
  title: ["title", "subtitle", "author", "publisher"],
  copyright: ["author", "publisher", "year", "isbn"],
  "belongs-to": ["owner"],
  certificate: ["owner"],
  dedication: ["dedication"],
  answers: ["answers"],
  marking: ["answers"],
  "answers-opener": ["answers"],
};

/** @param {Page} page */
function otherPanel({ kind, number, listedAt }) {
  const { label, hint } = aboutChoice("page", kind);
  const own = (/** @type {string} */ name) => [...listedAt, name];
  const isListed = listedAt.length > 0;
  return h(
    "div.panel",
    { key: `${kind} ${listedAt}` },
    h("h2", {}, label),
    hint && h("p.hint", {}, hint),
    bookFields(...(entry(KEYS, kind) ?? [])),
    kind === "text" && ["title", "text"].map((name) => labelled(own(name), aboutKey(name, "Page"), textBox(own(name)))),
    kind === "image" && labelled(own("image"), aboutKey("image"), fileMenu(own("image"), "image")),
    kind === "image" && labelled(own("caption"), aboutKey("caption", "Page"), textBox(own("caption"))),
    isListed && button("bin", words.contents.removePage, () => removePage(listedAt)),
    !isListed && !entry(KEYS, kind) && h("p.note", {}, words.contents.filler),
    kind === "blank" && number < FRONT_PAGES && bookFields("dedication"),
  );
}

export function pagePanel() {
  const [outline, page, maze] = [book.news.book, pageAt(selection.page), pickedMaze()];
  if (selection.chapter && valueAt(selection.chapter)) return chapterPanel(selection.chapter);
  if (!outline || !page) return book.news.problems?.found.length ? bookPanel() : null;
  if (maze) return mazePanel(maze);
  if (page.kind === "opener") return chapterPanel(outline.chapters[page.chapter].key);
  return page.kind === "cover" ? coverPanel() : otherPanel(page);
}
