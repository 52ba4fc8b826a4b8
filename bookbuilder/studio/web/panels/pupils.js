// The dialog of a class: its lists as they were read, its typed names, and a box to paste more into.

import { h } from "../base/dom.js";
import { button, iconButton, section } from "../base/parts.js";
import { afterDrawing, closeDialog, openDialog, redraw } from "../base/screen.js";
import { Refused, catalog, get } from "../base/server.js";
import { baseName, chooseFile } from "../base/uploads.js";
import { aboutChoice, aboutKey, counted, fill, words } from "../base/words.js";
import { book, change, isSameKey, removeItem, save, set, valueAt } from "../editor/book.js";
import { fieldId } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { folded, labelled, menu, valueBox } from "../forms/fields.js";
import { typing } from "../forms/typing.js";
import { listOf } from "../forms/values.js";
import { groupLabels, groupMenu, groupsView } from "./groups.js";

/** @import { ClassList, Key, ListRow, Value } from "../types.js" */

const KEY = ["pupils"];
const MOST_ROWS = 600;

/** @type {ClassList[] | undefined} */
let lists;
let [askedAt, pasted, refusal] = ["", "", ""];

async function fetchLists() {
  const at = `${book.id} ${book.numbers.file}`;
  if (at === askedAt) return;
  askedAt = at;
  const found = await get(`books/${book.id}/class-lists`).catch(() => []);
  if (at === askedAt) ((lists = found), redraw());
}

/** @param {ClassList} list */
function columnsView({ key, headings, name, level, group, sheets, sheet }) {
  const columns = headings.map((heading, index) => [String(index), heading]);
  /** @type {(id: string, label: string, value: string, options: string[][], choose: (value: string) => unknown) => any} */
  const chooser = (id, label, value, options, choose) =>
    labelled([...key, `${id} column`], { label }, menu([...key, `${id} column`], value, options, choose));
  /** @type {(names: string[], levels: string) => unknown} */
  const use = (names, levels) =>
    change("listColumns", {
      key,
      name: [...new Set(names.filter(Boolean).map(Number))],
      level: levels ? Number(levels) : null,
    });
  const [first, second, levels] = [name[0], name[1], level].map((column) => String(column ?? ""));
  const optional = [["", words.pupils.noColumn], ...columns];
  const sheetOptions = sheets.map((one) => [one, one]);
  return h(
    "div.columns",
    {},
    sheets.length > 1 &&
      chooser("sheet", words.pupils.sheet, sheet, sheetOptions, (one) => change("listSheet", { key, sheet: one })),
    chooser("name", words.pupils.nameColumn, first, first ? columns : optional, (one) => use([one, second], levels)),
    chooser("surname", words.pupils.surnameColumn, second, optional, (one) => use([first, one], levels)),
    chooser("level", words.pupils.levelColumn, levels, optional, (one) => use([first, second], one)),
    chooser("group", words.pupils.groupColumn, String(group ?? ""), optional, (one) =>
      change("listGroups", { key, column: one ? Number(one) : null }),
    ),
  );
}

/**
 * @param {Key} key
 * @param {string} name
 * @param {string} level
 * @param {(level: string) => unknown} choose
 */
function levelMenu(key, name, level, choose) {
  const levels = catalog.levels.map((one) => [one, aboutChoice("difficulty", one).label]);
  const usual = groupLabels().length ? words.groups.groupLevel : words.pupils.classLevel;
  const view = menu(key, level.toLowerCase(), [["", usual], ...levels], choose);
  view.props["aria-label"] = fill(words.pupils.levelOf, { name });
  return view;
}

/** @param {ClassList} list */
function offerOfGroups({ key, headings, likely_groups }) {
  return likely_groups.slice(0, 1).map(([index, labels]) => {
    const facts = { column: headings[index], labels: labels.join(", ") };
    const use = () => change("listGroups", { key, column: index });
    return h("p.note", {}, fill(words.groups.found, facts), " ", button(null, fill(words.groups.use, facts), use));
  });
}

/** @param {ClassList} list */
function listView(list) {
  const { key, headings, rows } = list;
  const hasGroups = groupLabels().length > 0;
  /** @param {ListRow} row */
  function rowView(row) {
    const tick = (/** @type {any} */ event) => {
      row.is_pupil = event.target.checked;
      void change("listRow", { key, number: row.number, is_pupil: row.is_pupil }).then(
        () => ((askedAt = ""), redraw()),
      );
    };
    const label = fill(words.pupils.include, { n: row.number, name: row.name || row.cells.join(" ") });
    return h(
      "tr",
      { key: row.number, class: row.is_doubted ? "doubted" : !row.is_pupil && "left-out" },
      h("td", {}, h("input", { type: "checkbox", checked: row.is_pupil, onchange: tick, "aria-label": label })),
      h(
        "td.read",
        { dir: "auto" },
        row.is_pupil && row.name,

        row.reason && h("small", {}, row.reason),
      ),
      hasGroups &&
        h(
          "td",
          {},
          row.is_pupil &&
            row.name &&
            groupMenu([...key, "groups", row.number], row.name, row.group, (chosen) =>
              change("listGroup", { key, number: row.number, label: chosen }),
            ),
        ),
      h(
        "td",
        {},
        row.is_pupil &&
          row.name &&
          levelMenu([...key, "levels", row.number], row.name, row.level, (level) =>
            change("listLevel", { key, number: row.number, level }),
          ),
      ),
      headings.map((_, column) => h("td", { dir: "auto" }, row.cells[column])),
    );
  }
  const own = [words.pupils.readAs, ...(hasGroups ? [words.groups.group] : []), aboutKey("difficulty").label];
  const head = [words.pupils.isPupil, ...own, ...headings].map((heading) => h("th", { scope: "col" }, heading));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows.slice(0, MOST_ROWS).map(rowView)),
  );
  const count = counted(words.units.pupils, rows.filter((row) => row.is_pupil).length);
  const remove = button("bin", words.pupils.forgetFile, () => removePupil(key), { class: "quiet" });
  return h(
    "section",
    { key: String(key) },
    h("div.row", {}, h("h3.gap", {}, `${baseName(list.file)} · ${count}`), remove),
    columnsView(list),
    h("div.table", {}, table),
  );
}

/** @param {Key} key Of an item of `pupils`, or of all of it. */
const removePupil = (key) => removeItem(listOf(valueAt(KEY)).length > 1 ? key : KEY, words.pupils.removed);

/**
 * @param {Value} pupil
 * @param {Key} key
 */
function pupilView(pupil, key) {
  const { name = "", level = "", group = "" } = typeof pupil === "object" ? (pupil ?? {}) : { name: pupil };
  /** @param {{ level?: string, group?: string }} changed */
  function write(changed) {
    const more = Object.entries({ level, group, ...changed }).filter(([, value]) => value);
    return set(key, more.length ? { name, ...Object.fromEntries(more) } : name);
  }
  const nameKey = typeof pupil === "object" ? [...key, "name"] : key;
  const box = typing(fieldId([...key, "name"]), name, (value) => save("set", { key: nameKey, value }));
  const levels = levelMenu([...key, "level"], name, level, (chosen) => write({ level: chosen }));
  const groups =
    (groupLabels().length > 0 || group) && groupMenu([...key, "group"], name, group, (one) => write({ group: one }));
  const remove = iconButton("bin", fill(words.contents.remove, { title: name }), () => removePupil(key));
  return h("li.row", {}, h("input", { ...box, dir: "auto", "aria-label": words.pupils.name }), groups, levels, remove);
}

/** @param {Event} event */
async function addPasted(event) {
  event.preventDefault();
  try {
    await save("addPupils", { pasted });
    [pasted, refusal] = ["", ""];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refusal = error.message;
  }
  redraw();
}

function addingView() {
  const oninput = (/** @type {any} */ event) => ((pasted = event.target.value), redraw());
  return h(
    "form.adding",
    { onsubmit: addPasted },
    h("label", { for: "pasted" }, words.pupils.paste),
    h("textarea", { id: "pasted", rows: 6, dir: "auto", value: pasted, oninput }),
    h("p.hint", {}, words.questions.pupils[1]),
    h("p.refusal", { role: "alert" }, refusal),
    h("button", { disabled: !pasted.trim() }, words.pupils.add),
    button("upload", valueAt(KEY) ? words.pupils.otherFile : words.pupils.file, () =>
      chooseFile("list", (name) => set(KEY, name)),
    ),
    button(
      null,
      words.done,
      () => (pasted.trim() ? addPasted(new Event("submit")).then(() => refusal || closeDialog()) : closeDialog()),
      { class: "primary" },
    ),
  );
}

function body() {
  afterDrawing(() => void fetchLists());
  const items = Array.isArray(valueAt(KEY)) && lists ? valueAt(KEY) : [];
  /** @type {[Value, Key][]} */
  const all = items.map((/** @type {Value} */ pupil, /** @type {number} */ index) => [pupil, [...KEY, index]]);
  const typed = all.filter(([, key]) => !lists?.some((list) => isSameKey(list.key, key)));
  const about = { label: aboutKey("pupils").label, hint: catalog.sections.Book.pupils.about };
  const listed = lists?.flatMap((list) => list.rows.filter((row) => row.is_pupil)) ?? [];
  const memberships = [...listed, ...typed.map(([pupil]) => pupil)].map((pupil) => pupil?.group).filter(Boolean);
  const rows = typed.map(([pupil, key]) => pupilView(pupil, key));
  return h(
    "div.dialog-body.pupils",
    {},
    h(
      "div",
      {},
      problemsAt(KEY),
      lists?.map(offerOfGroups),
      valueAt(KEY) !== undefined && groupsView(memberships),
      lists?.map(listView),
      rows.length > 0 && section(counted(words.units.pupils, rows.length), h("ul.stack", {}, rows)),
      valueAt(KEY) === undefined && h("p", {}, aboutKey("pupils").hint),
      folded("by hand", words.gallery.byHand, () => labelled(KEY, about, valueBox(KEY))),
    ),
    addingView(),
  );
}

export function openPupils() {
  [lists, askedAt, refusal] = [undefined, "", ""];
  openDialog({ title: aboutKey("pupils").label, size: "wide", body });
}
