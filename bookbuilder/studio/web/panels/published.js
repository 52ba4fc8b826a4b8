// Says what a published book protects, and offers the way out.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button } from "../base/parts.js";
import { confirmThen } from "../base/screen.js";
import { words } from "../base/words.js";
import { book, bookKey, set } from "../editor/book.js";

export function publishedNote() {
  const { title, text, unlock, ask } = words.published;
  const unlockButton = button(null, unlock, () => confirmThen(ask, () => set(bookKey("published"), false)), {
    class: "link",
  });
  return book.news.book?.published && h("p.note", {}, h("b", {}, icon("lock"), title), " ", text, " ", unlockButton);
}
