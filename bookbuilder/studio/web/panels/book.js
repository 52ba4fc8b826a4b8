// The panel of the keys that hold for the whole book.

import { h } from "../base/dom.js";
import { button, sampleAddress, section } from "../base/parts.js";
import { catalog } from "../base/server.js";
import { aboutChoice, aboutKey, words } from "../base/words.js";
import { book, bookKey, set, valueAt } from "../editor/book.js";
import { problemsAt } from "../editor/problems.js";
import { COVER, pickCover, selection, turnToNext } from "../editor/selection.js";
import { bookFields, rareFields } from "../forms/fields.js";
import { tileView } from "../forms/gallery.js";
import { weekView } from "./groups.js";
import { openPupils } from "./pupils.js";

const ABOUT = ["title", "subtitle", "author", "owner", "dedication"];
const PRINTING = ["printer", "trim", "tiles", "paper", "binding", "layout"];
const ELSEWHERE = [
  "theme",
  "language",
  "fonts",
  "answers",
  "published",
  "cover",
  "pupils",
  "groups",
  "one_maze_per",
  "chapters",
  "front",
  "back",
];

function themesView() {
  const [key, { choices, usual }] = [bookKey("theme"), catalog.sections.Book.theme];
  const tiles = choices.map((value) => {
    const item = { value, picture: sampleAddress("theme", value), label: aboutChoice("theme", value).label };
    return tileView(item, (valueAt(key) ?? usual) === value, () => set(key, value));
  });
  return [h("div.tiles.fronts", {}, tiles), problemsAt(key)];
}

function coverView() {
  const [outline, key] = [book.news.book, bookKey("cover")];
  const toCover = () => ((selection.tab = "page"), pickCover());
  if (!outline?.coverSize && outline?.pages[0].kind !== "cover") {
    return button(
      "plus",
      words.cover.add,
      () => ((selection.tab = "page"), turnToNext((next) => (next.coverSize ? COVER : 0)), set(key, true)),
    );
  }
  const remove = button("bin", words.cover.remove, () => set(key, false, words.cover.removed));
  return h("div.row.even", {}, button(null, words.cover.change, toCover), remove);
}

export function bookPanel() {
  const hasPupils = valueAt(["pupils"]) !== undefined;
  const pupils = section(
    aboutKey("pupils").label,
    !hasPupils && h("p.hint", {}, aboutKey("pupils").hint),
    button("people", hasPupils ? words.pupils.change : words.pupils.start, openPupils),
    hasPupils && weekView(),
  );
  return h(
    "div.panel",
    { key: "book" },
    h("h2", {}, words.book.title),
    hasPupils && pupils,
    bookFields(...ABOUT),
    section(aboutKey("theme").label, themesView(), bookFields("language")),
    section(words.book.printing, bookFields(...PRINTING)),
    section(words.cover.title, coverView()),
    bookFields("answers", "fonts"),
    !hasPupils && pupils,
    section(words.book.onSale, bookFields("published")),
    rareFields("Book", bookKey, [...ABOUT, ...PRINTING, ...ELSEWHERE, ...(hasPupils ? ["week"] : [])]),
  );
}
