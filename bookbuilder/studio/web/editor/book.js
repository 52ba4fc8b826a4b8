// The book that is open: the server's news of it, the changes that this tab makes, and their undoing.

import { hideUndoToast, redraw, showToast } from "../base/screen.js";
import { Refused, get, listen, post, showRefusal } from "../base/server.js";
import { aboutKey, entry, fill, words } from "../base/words.js";
import { forgetDrafts, retryDrafts, saveDrafts } from "../forms/typing.js";

/** @import { Key, News, Outline, Value } from "../types.js" */
/** @typedef {{ before: string, after: string, what: string, group?: object }} Step One change, as two whole texts of the config. */

const MOST_STEPS = 1000;

/** @type {Map<string, { done: Step[], undone: Step[] }>} By book, so that they outlast a look at the shelf. */
const histories = new Map();

/** @param {string} id */
function opened(id) {
  const history = histories.get(id) ?? { done: [], undone: [] };
  histories.set(id, history);
  return {
    id,
    history,
    /** @type {News} */
    news: {},
    /** @type {Record<string, number>} The number of each topic's latest news. */
    numbers: {},
    revision: 0, // one more for each outline
    unsaved: 0, // changes that are on their way
    /** @type {Promise<unknown>} */
    queue: Promise.resolve(),
    onChaptersMoved: () => {},
  };
}

export let book = opened("");

/**
 * @param {typeof book} own
 * @param {Record<string, [number, any]>} news
 */
function take(own, news) {
  const fresh = Object.entries(news).filter(([topic, [number]]) => number > (own.numbers[topic] ?? 0));
  for (const [topic, [number, content]] of fresh) {
    if (topic === "file" && content.chaptersMoved && !own.news.file?.chaptersMoved) own.onChaptersMoved();
    own.numbers[topic] = number;
    Object.assign(own.news, { [topic]: content });
    if (topic === "book") own.revision++;
  }
}

/** @param {Record<string, [number, any]>} news From a reply, which may be ahead of the stream. */
export const takeNews = (news) => (take(book, news), redraw(), true);

/**
 * Opens a book, and returns what leaves it.
 * @param {string} id
 * @param {(before: Outline | undefined) => void} onOutline
 * @param {() => void} onChaptersMoved
 */
export function openBook(id, onOutline, onChaptersMoved) {
  const own = (book = { ...opened(id), onChaptersMoved });
  /** @type {(news: any, isFirst: boolean) => void} */
  function hear(news, isFirst) {
    const { book: outline, file } = own.news;
    if (isFirst) own.numbers = {}; // it may be another server
    take(own, news);
    if (own.news.book !== outline) onOutline(outline);
    if (own.news.file?.text !== file?.text && !own.unsaved) forgetDrafts();
    if (news.file && !isBack) ((isBack = true), retryDrafts());
  }
  let isBack = true;
  function onLoss() {
    isBack = false;
    // A stream cannot say why it failed, and a book that has gone is not a studio that has stopped.
    get(`books/${id}/name`).catch((error) => error.problems[0].cause === words.notFound[0] && location.replace("#"));
  }
  return listen(`books/${id}/events`, hear, onLoss);
}

/**
 * What the config has under a key.
 * @param {Key} key
 * @returns {Value}
 */
export function valueAt(key) {
  /** @type {(value: Value, step: string | number) => Value} */
  const inner = (value, step) => {
    if (typeof step === "number" && !Array.isArray(value)) return step ? undefined : value; // a list of one
    return value && typeof value === "object" && Object.hasOwn(value, step) ? value[step] : undefined;
  };
  return key.reduce(inner, book.news.file?.values) ?? undefined;
}

/**
 * Where a key of the book is typed for the volume or variant on screen.
 * @param {string} name
 * @returns {Key}
 */
export const bookKey = (name) => book.news.book?.typedAt[name] ?? [name];

/** @type {(key: Key, start: Key) => boolean} */
export const startsWith = (key, start) => start.every((step, index) => String(step) === String(key[index]));

/** @type {(a: Key, b: Key) => boolean} */
export const isSameKey = (a, b) => a.length === b.length && startsWith(a, b);

/**
 * Runs a piece of saving after all that were asked for before it.
 * @template T
 * @param {(own: typeof book) => Promise<T>} work
 */
function inTurn(work) {
  const own = book;
  own.unsaved++;
  const result = own.queue.then(() => work(own)).finally(() => (own.unsaved--, redraw()));
  own.queue = result.catch(() => {});
  redraw();
  return result;
}

/**
 * @param {typeof book} own
 * @param {string | undefined} base
 * @param {string} name
 * @param {object} args
 * @returns {Promise<{ before: string, ours: string, after: string, gaveWay: string[] }>}
 */
async function send(own, base, name, args) {
  const reply = await post(`books/${own.id}/change`, { base, name, arguments: args });
  take(own, reply.news);
  return reply;
}

/**
 * What a change is of, to be said when it is undone.
 * @param {string} name
 * @param {{ key?: Key }} args
 */
function inWords(name, { key }) {
  const changed = key?.findLast((step) => !/^\d+$/.test(String(step)));
  return entry(words.editor.steps, name) ?? (changed ? aboutKey(String(changed)).label : words.editor.steps.other);
}

/**
 * Makes one of the changes that changes.py names, and saves it. It throws if that is refused.
 * @param {string} name
 * @param {object} args
 * @param {{ group?: object, base?: () => string }} [options] Changes in a row of one `group` are undone as one.
 */
export function save(name, args, { group, base } = {}) {
  return inTurn(async (own) => {
    const reply = await send(own, base ? base() : own.news.file?.text, name, args);
    const { before, after, gaveWay } = reply;
    const last = own.history.done.at(-1);
    if (before === after) return reply;
    if (group && last?.group === group && last.after === before) last.after = after;
    else
      own.history.done = [
        ...own.history.done.slice(1 - MOST_STEPS),
        { before, after, what: inWords(name, args), group },
      ];
    own.history.undone = [];
    forgetDrafts(group);
    hideUndoToast();
    const names = gaveWay.map((key) => aboutKey(key).label).join(", ");
    if (names) showToast(fill(words.editor.gaveWay, { names }), [words.editor.undo, undo]);
    return reply;
  });
}

/**
 * As `save`, but a refusal is shown.
 * @param {string} name
 * @param {object} args
 * @param {string} [said] What to say when it is done, beside a way to undo it.
 */
export const change = (name, args, said) =>
  save(name, args).then(() => void (said && showToast(said, [words.editor.undo, undo])), showRefusal);

/**
 * Sets a key, or with null removes it.
 * @param {Key} key
 * @param {Value} value
 * @param {string} [said]
 */
export const set = (key, value, said) => change("set", { key, value }, said);

/**
 * Removes an item of a list; but not while a change is on its way, after which its index may be another's.
 * @param {Key} key
 * @param {string} said
 */
export const removeItem = (key, said) => void (book.unsaved || set(key, null, said));

/**
 * Takes a step back or forward. The server makes only that step's change, so those made elsewhere since then stay.
 * @param {"done" | "undone"} from
 */
function retrace(from) {
  saveDrafts();
  hideUndoToast();
  const work = inTurn(async (own) => {
    const step = own.history[from].pop();
    if (!step) return;
    try {
      const { before, after } = await send(own, step.after, "restore", { whole: step.before });
      own.history[from === "done" ? "undone" : "done"].push({ before, after, what: step.what });
      showToast(fill(from === "done" ? words.editor.undone : words.editor.redone, { what: step.what }));
    } catch (error) {
      if (error instanceof Refused && error.problems[0].cause !== words.server.changedElsewhere) {
        own.history[from].push(step);
        throw error;
      }
      showToast(words.editor.cannotUndo);
    }
  });
  return work.then(forgetDrafts, showRefusal);
}

export const undo = () => retrace("done");
export const redo = () => retrace("undone");
