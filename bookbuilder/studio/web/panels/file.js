// The panel with the config's own text.

import { h } from "../base/dom.js";
import { button } from "../base/parts.js";
import { words } from "../base/words.js";
import { book, change, save } from "../editor/book.js";
import { draftOf, dropDraft, refusalOf, typing } from "../forms/typing.js";

const ID = "whole-file";

let base = ""; // the text that what is in the box was typed over, so that the server can tell what was typed

/** @type {(whole: string, group: object) => Promise<unknown>} */
const saveText = (whole, group) =>
  save("retype", { whole }, { group, base: () => base }).then(({ ours }) => (base = ours));

export function filePanel() {
  const text = book.news.file?.text ?? "";
  const [draft, refusal] = [draftOf(ID), refusalOf(ID)];
  if (draft === undefined) base = text;
  const props = typing(ID, text.replace(/\r\n?/g, "\n"), saveText, () => true);
  const keepMine = () => change("retype", { whole: draft }).then(() => dropDraft(ID));
  const choices = [
    button(null, words.file.keepMine, keepMine),
    button(null, words.file.takeTheirs, () => dropDraft(ID)),
  ];
  return h(
    "div.panel.file",
    { key: "file" },
    h("label.hint", { for: ID }, words.file.about),
    h("textarea.code", { ...props, wrap: "off", spellcheck: "false", autocapitalize: "off" }),
    refusal && h("div.note", { role: "alert" }, h("p", {}, refusal), h("div.buttons", {}, choices)),
  );
}
