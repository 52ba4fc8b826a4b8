// What is being typed in a field. It stays as typed until it is saved and left, whatever news comes meanwhile.

import { redraw } from "../base/screen.js";
import { Refused } from "../base/server.js";

/** @import { Props } from "../base/dom.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string | null} sent The last text that was sent to be saved.
 * @property {boolean} isSaving
 * @property {string} refusal Why that text was not saved.
 
 * @property {() => Promise<void>} save
 */

/** @type {Map<string, Draft>} By the field's id. */
const drafts = new Map();

/** @param {Draft} draft */
const isSettled = (draft) => draft.text === draft.sent && !draft.isSaving && !draft.refusal;

/** @param {string} id */
export const refusalOf = (id) => drafts.get(id)?.refusal;

/** @param {string} id */
export const draftOf = (id) => drafts.get(id)?.text;

/** @param {string} id */
export const dropDraft = (id) => (drafts.delete(id), redraw());

/**
 * Lets each field show the config again, unless it has something that is not saved.
 * @param {unknown} [kept] A draft that is still being typed in.
 */
export function forgetDrafts(kept) {
  for (const [id, draft] of drafts) if (draft !== kept && isSettled(draft)) dropDraft(id);
}

/** @param {string} [within] A part of the ids of those that are to go, saved or not. */
export function dropDrafts(within = "") {
  for (const id of drafts.keys()) if (id.includes(within)) drafts.delete(id);
}

/** Whether a field on screen has a text that the config has not. */
export const hasUnsavedDraft = () =>
  [...drafts].some(([id, draft]) => !isSettled(draft) && document.getElementById(id));

/** Sends again what could not be saved while the server was away. */
export function retryDrafts() {
  for (const draft of drafts.values()) if (draft.refusal) ((draft.sent = null), void draft.save());
}

export function saveDrafts() {
  for (const draft of drafts.values()) void draft.save();
}

/**
 * The props of a field that is typed in.
 * @param {string} id
 * @param {string} saved What the config has.
 * @param {(text: string, group: object) => Promise<unknown>} save
 * @param {(text: string) => boolean} [isWhole] Whether a text can be saved before the user has left it.
 * @returns {Props}
 */
export function typing(id, saved, save, isWhole = () => false) {
  /** @returns {Draft} */
  function started() {
    /** @type {Draft} */
    const draft = { text: saved, sent: saved, isSaving: false, refusal: "", save: saveDraft };
    async function saveDraft() {
      if (draft.text !== draft.sent) {
        const text = (draft.sent = draft.text);
        draft.isSaving = true;
        const refusal = await save(text, draft).then(
          () => "",
          (error) => (error instanceof Refused ? error.message : Promise.reject(error)),
        );
        if (text === draft.sent) Object.assign(draft, { refusal, isSaving: false });
        if (!draft.isSaving && isWhole(draft.text)) void saveDraft(); // what was typed meanwhile
      }
      if (isSettled(draft) && drafts.get(id) === draft && document.activeElement?.id !== id) drafts.delete(id);
      redraw();
    }
    drafts.set(id, draft);
    return draft;
  }

  /** @param {any} event */
  function oninput(event) {
    const draft = drafts.get(id) ?? started();
    draft.text = event.target.value;
    if (!draft.isSaving && isWhole(draft.text)) void draft.save();
    redraw();
  }

  const saveNow = () => void drafts.get(id)?.save();
  return { id, value: draftOf(id) ?? saved, oninput, onchange: saveNow, onblur: saveNow };
}
