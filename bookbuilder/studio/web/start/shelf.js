// The first screen: the user's books by their covers, and the jobs that make a new one.

import { h } from "../base/dom.js";
import { iconButton, sampleAddress } from "../base/parts.js";
import { confirmThen, redraw } from "../base/screen.js";
import { catalog, get, listen, post, showRefusal } from "../base/server.js";
import { entry, fill, words } from "../base/words.js";
import { quitButton } from "./header.js";

/** @typedef {{ id: string, file: string, title: string, changed: number, front: string }} ShelfBook */

/** @type {{ folder: string, books: ShelfBook[] } | undefined} */
let shelf;
/** @type {Map<string, boolean>} The fronts that were asked for, and whether each has come. */
const fronts = new Map();

async function look() {
  shelf = await get("books").catch(() => shelf);
  redraw();
}

/**
 * @param {ShelfBook} book
 * @param {string} action
 */
const act = (book, action) => post(`books/${book.id}/${action}`).then(look, showRefusal);

/**
 * @param {ShelfBook} book
 * @param {boolean} isNext Fronts are painted one at a time, so that a book can be opened meanwhile.
 */
function bookView(book, isNext) {
  const { title } = book;
  const settle = (/** @type {Event} */ event) => (fronts.set(book.front, event.type === "load"), redraw());
  const image = { src: `/api/books/${book.id}/front?${book.front}`, alt: "", onload: settle, onerror: settle };
  const question = { ...words.shelf.askRemove, title: fill(words.shelf.askRemove.title, { title }) };
  const isTwin = shelf?.books.some((other) => other !== book && other.title === title);
  const day = new Date(1000 * book.changed).toLocaleDateString(undefined, { dateStyle: "medium" });
  return h(
    "li",
    { key: book.id },
    h(
      "a.book",
      { href: `#${book.id}` },
      h(
        "span.front",
        {},
        !fronts.get(book.front) && h("span.plain-front", { class: !fronts.has(book.front) && "waiting" }),
        (isNext || fronts.get(book.front)) && h("img", image),
      ),
      h("b", { dir: "auto" }, title),
    ),
    h(
      "div.under-book",
      {},
      h("small", {}, isTwin ? book.file : day),
      iconButton("copy", fill(words.shelf.copy, { title }), () => act(book, "copy")),
      iconButton("bin", fill(words.shelf.remove, { title }), () => confirmThen(question, () => act(book, "remove"))),
    ),
  );
}

/** @param {string} name */
function jobView(name) {
  const about = entry(words.jobs, name);
  const picture = h("img", { src: sampleAddress("job", name), alt: "", width: 720, height: 480 });
  return h("li", {}, h("a.job", { href: `#${name}` }, picture, h("b", {}, about?.title), h("span", {}, about?.text)));
}

function view() {
  const books = shelf?.books ?? [];
  const next = books.find((book) => !fronts.has(book.front));
  const jobs = h("ul.jobs", { class: books.length && "small" }, Object.keys(catalog.jobs).map(jobView));
  const brand = h("span.brand", {}, h("img", { src: "/icon.svg", alt: "" }), words.name);
  return [
    h("header.top", {}, brand, h("span.gap"), quitButton()),
    h(
      "main.start",
      { key: "shelf", tabindex: -1, "data-home": true },
      h("h1", {}, words.shelf.make),
      shelf && jobs,
      books.length > 0 && h("h2", {}, words.shelf.yours),
      books.length > 0 &&
        h(
          "ul.books",
          {},
          books.map((book) => bookView(book, book === next)),
        ),
      shelf && h("p.aside", {}, fill(words.shelf.where, { folder: shelf.folder })),
    ),
  ];
}

/** @returns {import("../main.js").Screen} */
export function shelfScreen() {
  document.title = words.name;
  shelf = undefined; // its order may have changed, and a book must not move as it is clicked
  return { view, leave: listen("events", look) };
}
