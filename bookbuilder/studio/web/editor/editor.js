// The screen of an open book: its top bar, its pages, and the panel beside them.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, iconButton } from "../base/parts.js";
import { afterDrawing, hasDialog, redraw, showToast } from "../base/screen.js";
import { connection, post, showRefusal } from "../base/server.js";
import { findUploads } from "../base/uploads.js";
import { counted, entry, fill, words } from "../base/words.js";
import { dropDrafts, hasUnsavedDraft, saveDrafts } from "../forms/typing.js";
import { bookPanel } from "../panels/book.js";
import { contentsPanel } from "../panels/contents.js";
import { filePanel } from "../panels/file.js";
import { pagePanel } from "../panels/page.js";
import { linkToShelf, quitButton } from "../start/header.js";
import { book, openBook, redo, undo } from "./book.js";
import { offerUses } from "./dropping.js";
import { openFinish } from "./finish.js";
import { forgetPages } from "./painting.js";
import { allProblems, focusProblem, forgetPlaces, otherProblems } from "./problems.js";
import { followOutline, forgetSelection, selection, turn } from "./selection.js";
import { stageView, zoom } from "./stage.js";
import { stripView } from "./strip.js";

/** @import { Tab } from "./selection.js" */

const PANELS = { page: pagePanel, contents: contentsPanel, book: bookPanel, file: filePanel };
const TABS = /** @type {Tab[]} */ (Object.keys(PANELS));

function statusView() {
  const count = allProblems().length;

  if (count)
    return button("alert", counted(words.problems.count, count), focusProblem, { class: "status has-problem" });
  if (connection.isLost || !book.news.file) return null;
  const unsaved = book.unsaved ? words.editor.saving : hasUnsavedDraft() && words.editor.notSaved;
  return h("span.status", {}, unsaved || [icon("tick"), words.editor.saved]);
}

function printingsView() {
  const { printings, printing } = book.news.book ?? {};
  if (!printings || printings.length < 2) return null;
  const onchange = (/** @type {any} */ event) =>
    void post(`books/${book.id}/printing`, { printing: Number(event.target.value) }).catch(showRefusal);
  const options = printings.map((stem, index) => h("option", { value: String(index) }, stem));
  return h("select.printings", { "aria-label": words.editor.printing, value: String(printing), onchange }, options);
}

function topView() {
  const title = book.news.book?.title ?? words.name;
  afterDrawing(() => (document.title = fill(words.tab, { title })));
  return h(
    "header.top",
    {},
    linkToShelf(),
    h("h1", { dir: "auto" }, title),
    printingsView(),
    statusView(),
    h("span.gap"),
    button("undo", words.editor.undo, undo, { class: "quiet", "aria-disabled": !book.history.done.length }),
    iconButton("redo", words.editor.redo, redo, { "aria-disabled": !book.history.undone.length }),
    button("print", words.finish.button, openFinish, { class: "primary" }),
    quitButton(),
  );
}

/** @param {Tab} tab */
function openTab(tab) {
  selection.tab = tab;
  redraw(() => document.getElementById(`tab-${tab}`)?.focus());
}

function panelView() {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = entry({ ArrowLeft: TABS.length - 1, ArrowRight: 1 }, event.key);
    if (step) (event.preventDefault(), openTab(TABS[(TABS.indexOf(selection.tab) + step) % TABS.length]));
  };
  const tabs = TABS.map((tab) => {
    const isOpen = tab === selection.tab;
    const props = { id: `tab-${tab}`, role: "tab", "aria-selected": isOpen, tabindex: isOpen ? 0 : -1 };
    return button(null, words.editor.tabs[tab], () => openTab(tab), props);
  });
  const { file } = book.news;
  const unreadable = [h("p", {}, words.editor.unreadable), button(null, words.editor.toFile, () => openTab("file"))];
  const content =
    file && (file.values || selection.tab === "file" ? PANELS[selection.tab]() : h("div.panel", {}, unreadable));
  const props = { role: "tabpanel", "aria-labelledby": `tab-${selection.tab}`, tabindex: -1, "data-home": true };
  return h(
    "aside",
    { "aria-label": words.editor.panel },
    h("div", { role: "tablist", onkeydown }, tabs),
    h("div", props, content),
  );
}

function view() {
  forgetPlaces();
  const panel = panelView();
  const wide = selection.tab === "file" && "with-file";
  return h(
    "div.editor",
    { key: book.id, class: wide, "data-saving": book.unsaved > 0 },
    topView(),
    stripView(),
    stageView(otherProblems()),
    panel,
  );
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
    if (key === "s") (saveDrafts(), showToast(words.editor.savesItself));
    else if (key === "p") openFinish();
    else if ((key === "z" || key === "y") && !isTyping) void (key === "y" || event.shiftKey ? redo() : undo());
    else return;
  } else {
    if (hasDialog() || target.matches("input, textarea, select")) return;
    const forward = book.news.book?.print.rightToLeft ? -1 : 1;
    // In a zoomed page, the arrows scroll.
    const arrows = selection.zoom === 1 && { arrowleft: -forward, arrowright: forward };
    const pages = !target.closest("aside") && { pageup: -1, pagedown: 1, home: -Infinity, end: Infinity };
    const [steps, zoomSteps] = [entry({ ...arrows, ...pages }, key), entry({ "+": 1, "=": 1, "-": -1 }, key)];
    if (steps) turn(steps);
    else if (zoomSteps) zoom(zoomSteps);
    else return;
  }
  event.preventDefault();
}

/**
 * @param {string} id
 * @returns {import("../main.js").Screen}
 */
export function editorScreen(id) {
  forgetSelection();
  forgetPages();
  const stop = openBook(id, followOutline, () => ((selection.chapter = null), dropDrafts("chapters")));
  void findUploads();
  // Whoever turns to a terminal may build the book there, and must get the mazes that are on screen.
  window.onblur = () => void post(`books/${id}/record`).catch(() => {});
  window.onbeforeunload = (event) => void ((book.unsaved || hasUnsavedDraft()) && event.preventDefault());
  document.onkeydown = followKey;
  window.onresize = () => redraw();
  const leave = () => (
    saveDrafts(),
    dropDrafts(),
    stop(),
    (document.onkeydown = window.onblur = window.onbeforeunload = null)
  );
  return { view, leave, takeFile: offerUses };
}
