// What a user must know before changing mazes: that the book is published, or that other volumes share them.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button } from "../base/parts.js";
import { confirmThen } from "../base/screen.js";
import { fill, words } from "../base/words.js";
import { book, bookKey, set } from "../editor/book.js";

export function publishedNote() {
  const { title, text, unlock, ask } = words.published;
  const unlockButton = button(null, unlock, () => confirmThen(ask, () => set(bookKey("published"), false)), {
    class: "link",
  });
  return book.news.book?.published && h("p.note", {}, h("b", {}, icon("lock"), title), " ", text, " ", unlockButton);
}

/** @param {import("../types.js").Key} key Of a chapter, or of the list of them. */
export function seriesNote(key) {
  const volumes = book.news.book?.volumes ?? 1;
  return volumes > 1 && key[0] !== "volumes" && h("p.note", {}, fill(words.book.sharedChapters, { n: volumes }));
}
