// The fields for the options of a kind of puzzle, such as its message.

import { h } from "../base/dom.js";
import { button, iconButton } from "../base/parts.js";
import { catalog } from "../base/server.js";
import { aboutKey, entry, fill, spelledOut, words } from "../base/words.js";
import { change, set, valueAt } from "../editor/book.js";
import { problemsAt } from "../editor/problems.js";
import { labelled, menu, textBox, valueBox } from "./fields.js";
import { listOf } from "./values.js";

/** @import { Key } from "../types.js" */

const OWN = "own"; // in the list of a quiz's sums: the user's own questions
const FOR_ANY_QUIZ = 2; // its first options; the others are only for sums

/** @param {Key} key Of a list of questions. */
function questionsView(key) {
  const rows = listOf(valueAt(key)).map((_, index) => {
    const label = fill(words.quiz.question, { n: index + 1 });
    const own = (/** @type {string} */ name) => [...key, index, name];
    const remove = iconButton("bin", fill(words.contents.remove, { title: label }), () => set([...key, index], null));
    const answers = [
      labelled(own("right"), { label: words.quiz.right }, valueBox(own("right"), { isRequired: true })),
      labelled(own("wrong"), { label: words.quiz.wrong }, valueBox(own("wrong"), { isRequired: true })),
    ];
    return h(
      "div.note.stack",
      {},
      labelled(own("question"), { label }, h("div.row", {}, textBox(own("question")), remove)),
      h("div.columns", {}, answers),
      problemsAt([...key, index]),
    );
  });
  return [rows, button("plus", words.quiz.add, () => change("add", { key, value: words.quiz.new }), { class: "add" })];
}

/**
 * @param {Key} key Of `puzzle`.
 * @param {string} kind
 */
export function optionFields(key, kind) {
  const hasQuestions = typeof valueAt([...key, kind, 0]) === "object";
  const questions = hasQuestions && questionsView([...key, kind]); // first, so that each takes its own problems
  const options = Object.entries(entry(catalog.puzzles, kind) ?? {}).slice(0, hasQuestions ? FOR_ANY_QUIZ : undefined);
  const fields = options.map(([name, offers]) => {
    const [own, about] = [[...key, name], aboutKey(name, "Puzzle")];
    const named = entry(words.puzzleOptions, name);
    if (named) return labelled(own, about, menu(own, valueAt(own) ?? "", Object.entries(named)));
    if (offers.length < 2 || (Array.isArray(valueAt(own)) && !hasQuestions)) return labelled(own, about, valueBox(own));
    const choices = [...offers.map((one) => [String(one), spelledOut(String(one))]), [OWN, words.quiz.own]];
    const choose = (/** @type {string} */ chosen) =>
      chosen === OWN ? set(key, { [name]: words.quiz.starters }) : set(own, chosen);
    return labelled(own, about, menu(own, hasQuestions ? OWN : (valueAt(own) ?? choices[0][0]), choices, choose));
  });
  return [fields, questions];
}
