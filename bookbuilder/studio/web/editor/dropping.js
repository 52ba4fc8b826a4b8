// Asks what a file that was dropped on the book is for.

import { h } from "../base/dom.js";
import { button } from "../base/parts.js";
import { closeDialog, openDialog } from "../base/screen.js";
import { baseName } from "../base/uploads.js";
import { fill, words } from "../base/words.js";
import { heroAddress } from "../forms/looks.js";
import { addPage } from "../forms/page-lists.js";
import { pickedMaze } from "../panels/maze.js";
import { openPupils } from "../panels/pupils.js";
import { bookKey, set } from "./book.js";
import { pickCover, selection } from "./selection.js";

/** @typedef {[label: string, use: () => unknown]} Use */

/**
 * @param {string} name
 * @returns {Use[]}
 */
function usesOfImage(name) {
  const [uses, maze] = [words.uploads.uses, pickedMaze()];
  /** @type {(key: string) => () => void} */
  const onCover = (key) => () => ((selection.tab = "page"), pickCover(), set([...bookKey("cover"), key], name));
  /** @type {Use[]} */
  const inMaze = maze
    ? [
        [fill(uses.start, { n: maze.number }), () => set([...maze.key, "pictures", "start"], name)],
        [fill(uses.finish, { n: maze.number }), () => set([...maze.key, "pictures", "finish"], name)],
        [fill(uses.shape, { n: maze.number }), () => set([...maze.key, "shape"], { image: name })],
      ]
    : [];
  return [
    ...inMaze,
    [uses.coverPicture, onCover("picture")],
    [uses.coverArt, onCover("art")],
    [uses.page, () => addPage(bookKey("front"), { image: name })],
  ];
}

/**
 * @param {string} name
 * @returns {Use[]}
 */
const usesOfFont = (name) => [
  [words.uploads.uses.heading, () => set([...bookKey("fonts"), "heading"], name)],
  [words.uploads.uses.allText, () => set(bookKey("fonts"), name)],
  [
    words.uploads.uses.coverFont,
    () => ((selection.tab = "page"), pickCover(), set([...bookKey("cover"), "font"], name)),
  ],
];

/** @param {import("../base/uploads.js").Upload} file */
export function offerUses({ sort, name }) {
  /** @type {Use} */
  const asClass = [words.uploads.uses.pupils, () => set(["pupils"], name).then(openPupils)];
  const uses = sort === "image" ? usesOfImage(name) : sort === "font" ? usesOfFont(name) : [asClass];
  const buttons = uses.map(([label, use], index) =>
    button(null, label, () => (closeDialog(), use()), { autofocus: !index }),
  );
  const picture = sort === "image" && h("img", { src: heroAddress(name), alt: "" });
  const title = fill(words.uploads.useFor, { name: baseName(name) });
  openDialog({ title, size: "small", body: () => h("div.dialog-body.uses", {}, picture, h("div.stack", {}, buttons)) });
}
