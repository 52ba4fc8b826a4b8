// The panel of one maze.

import { h } from "../base/dom.js";
import { button, section } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { fill, words } from "../base/words.js";
import { book, change, removeItem, valueAt } from "../editor/book.js";
import { levelName } from "../editor/climb.js";
import { paintedPage } from "../editor/painting.js";
import { problemsAt } from "../editor/problems.js";
import { pickChapter, selection } from "../editor/selection.js";
import { rareFields } from "../forms/fields.js";
import { LOOKS, looksView, wordFields } from "../forms/looks.js";
import { roadView } from "../forms/road.js";
import { openPupils } from "./pupils.js";
import { publishedNote, seriesNote } from "./notes.js";

/** The maze that is picked, with the key under which it has keys of its own. */
export function pickedMaze() {
  const outline = book.news.book;
  const maze = outline?.mazes[selection.maze - 1];
  if (!outline || !maze) return undefined;
  const chapter = outline.chapters[maze.chapter];
  const shown = paintedPage(selection.page)?.mazes.find((one) => one.number === selection.maze);
  return { ...maze, number: selection.maze, chapter, shown, key: [...chapter.key, "mazes", String(maze.place)] };
}

/** @param {NonNullable<ReturnType<typeof pickedMaze>>} maze */
function actionsView({ number, place, level, chapter, shown, key }) {
  const isLocked = Boolean(book.news.book?.published);
  const [which, index] = [{ chapter: chapter.key, place }, chapter.places.indexOf(place)];
  const levels = shown?.levels ?? [0, 6];
  const pupil = chapter.pupil &&
    !valueAt([...key, "difficulty"]) && { pupil: chapter.pupil.key, row: chapter.pupil.row };
  const step = (/** @type {number} */ steps) => () =>
    change(pupil ? "stepPupil" : "step", { ...(pupil || which), steps, level, levels });
  const shift = (/** @type {number} */ steps) => () => change("shift", { ...which, steps, count: chapter.count });
  const removed = fill(words.maze.removed, { n: number });
  const remove = () =>
    chapter.places.length > 1
      ? change("drop", which, removed)
      : removeItem(chapter.key, fill(words.maze.removedWithChapter, { n: number }));
  const isOnly =
    chapter.places.length === 1 && book.news.book?.chapters.every((one) => String(one.key) === String(chapter.key));
  const toggleAnswer = () => ((selection.showsAnswer = !selection.showsAnswer), redraw());
  /** @param {boolean} isAtEnd */
  const unless = (isAtEnd) => ({ disabled: isLocked || isAtEnd });
  return [
    h(
      "div.row.even",
      {},
      button("again", words.maze.redraw, () => change("redraw", which), { class: "primary", disabled: isLocked }),
      button("eye", words.maze.answer, toggleAnswer, { "aria-pressed": selection.showsAnswer }),
    ),
    !shown?.looks.stroke &&
      h(
        "div.stepper",
        {},
        button("minus", words.maze.easier, step(-1), unless(level <= levels[0])),
        h("output", {}, levelName(level), h("small", {}, fill(words.maze.level, { level: level.toFixed(1) }))),
        button("plus", words.maze.harder, step(1), unless(level >= levels[1])),
      ),
    level >= levels[1] && levels[1] < 6 && h("p.hint", {}, words.maze.hardest),
    problemsAt([...key, "difficulty"]),
    h(
      "div.row.even.minor",
      {},
      button("left", words.maze.earlier, shift(-1), { ...unless(index === 0), title: words.maze.withinChapter }),
      button("right", words.maze.later, shift(1), {
        ...unless(index === chapter.places.length - 1),
        title: words.maze.withinChapter,
      }),
      button("bin", words.maze.remove, remove, unless(Boolean(isOnly))),
    ),
  ];
}

/** @param {NonNullable<ReturnType<typeof pickedMaze>>} maze */
export function mazePanel(maze) {
  const { number, chapter, shown, key } = maze;
  const toChapter = button(null, words.maze.chapter, () => pickChapter(chapter.key), {
    class: "link",
  });
  return h(
    "div.panel",
    { key: `maze ${key}`, inert: book.news.file?.chaptersMoved },
    h("div.panel-head", {}, h("h2", {}, fill(words.maze.title, { n: number })), toChapter),
    publishedNote(),
    seriesNote(key),
    chapter.pupil &&
      h(
        "p.note",
        {},
        fill(words.maze.forAllPupils, {
          name: chapter.pupil.name,
        }),
        " ",
        button(null, words.pupils.change, openPupils, { class: "link" }),
      ),
    actionsView(maze),
    section(words.maze.look, looksView(key, shown?.looks ?? {})),
    roadView(key, shown?.looks ?? {}, maze.level < 1),
    section(words.maze.words, wordFields(key, shown)),
    rareFields("SingleMaze", (name) => [...key, name], [...LOOKS, "road", "story"]),
  );
}
