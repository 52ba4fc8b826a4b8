// A job's few questions, whose answers make a finished book.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, iconButton, sampleAddress } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { Refused, catalog, listen, post } from "../base/server.js";
import { baseName, chooseFile } from "../base/uploads.js";
import { aboutChoice, capitalized, counted, entry, fill, words } from "../base/words.js";
import { openPersonDialog, personAddress } from "../forms/person.js";
import { linkToShelf, quitButton } from "./header.js";

/** @import { View } from "../base/dom.js" */

// Where the usual paper is US Letter.
const LETTER_REGIONS = "US CA MX PH PR CL CO CR GT NI PA SV VE BZ DO".split(" ");

function regionalPaper() {
  const region = new Intl.Locale(navigator.language).maximize().region ?? "";
  return LETTER_REGIONS.includes(region) ? "letter" : "a4";
}

/**
 * Parts the questions into screens that need no scrolling: the pictures have one to themselves.
 * @param {string[]} fields
 */
function stepsOf(fields) {
  const at = fields.indexOf("subject");
  return [fields.slice(0, at), fields.slice(at, at + 1), fields.slice(at + 1)].filter((step) => step.length);
}

/**
 * @param {string} name
 * @returns {import("../main.js").Screen}
 */
export function jobScreen(name) {
  const job = catalog.jobs[name];
  const about = entry(words.jobs, name);
  /** @type {Record<string, string>} */
  const answers = { ...job.usual, subject: "none", paper_size: regionalPaper() };
  const steps = stepsOf([...job.asks, "paper_size"]);
  let [pasted, refusal, isMaking, step] = ["", "", false, 0];
  /** @type {import("../forms/person.js").Person | undefined} */
  let hero;

  /** @param {number} next */
  function goTo(next) {
    if (next !== step) history.pushState({ step: next }, ""); // so that the browser's Back keeps the answers
    show(next);
  }

  /** @param {number} next */
  function show(next) {
    [step, refusal] = [next, ""];
    redraw(() =>
      /** @type {HTMLElement | null} */ (
        document.querySelector("form :is(:checked, input:not([name]), textarea)")
      )?.focus(),
    );
  }

  /** @type {(field: string, value: string) => void} */
  const answer = (field, value) => ((answers[field] = value), redraw());

  /** @param {string} field */
  const question = (field) => entry(words.questions, `${name}.${field}`) ?? entry(words.questions, field) ?? [field];

  async function make() {
    if (isMaking) return;
    isMaking = true;
    redraw();
    try {
      const { id } = await post("books", { job: name, answers, hero, pasted: answers.pupils ? "" : pasted });
      location.replace(`#${id}${answers.pupils ? "/pupils" : ""}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const blamed = steps.findIndex((fields) => fields.includes(String(error.problems[0].key[0] ?? "pupils")));
      if (blamed >= 0) goTo(blamed);
      [refusal, isMaking] = [error.message, false];
      redraw();
    }
  }

  /**
   * @param {string} field
   * @param {string[]} values
   * @param {(value: string) => View} face
   */
  function choices(field, values, face) {
    const radio = (/** @type {string} */ value) =>
      h("input", {
        type: "radio",
        name: field,
        checked: answers[field] === value,
        onchange: () => answer(field, value),
      });
    const labels = values.map((value) => h("label.choice", {}, radio(value), face(value)));
    const list = h("div.choices", { class: field === "subject" && "pictured" }, labels);
    return h("fieldset.question", {}, h("legend", {}, question(field)[0]), list);
  }

  /** @param {string} value */
  function subjectFace(value) {
    const some = value === "none" ? ["farm", "sea", "space", "sweets"] : [value];
    const images = some.map((one) => h("img", { src: sampleAddress("scene", one), alt: "" }));
    return [h("span.face", { class: some.length > 1 && "four" }, images), aboutChoice("subject", value).label];
  }

  /** @type {(field: string, value: string) => View} */
  function wordedFace(field, value) {
    if (field === "length") return counted(entry(words.units, job.unit) ?? words.units.mazes, Number(value));
    if (field === "ages" && /\d/.test(value)) return value.replace("-", "–");
    const { label, hint } = aboutChoice(field, value);
    return [label, hint && h("small", {}, hint)];
  }

  /** @type {(field: string, tag: string, props: object, ...more: View[]) => View} */
  function typedAnswer(field, tag, props, ...more) {
    const [label, hint] = question(field);
    const input = h(tag, { id: field, dir: "auto", "aria-describedby": `${field}-hint`, ...props });
    const hintView = h("p.hint", { id: `${field}-hint` }, hint);
    return h("div.question", {}, h("label", { for: field }, label), hintView, input, more);
  }

  function pupilsQuestion() {
    const choose = () => chooseFile("list", (file) => answer("pupils", file));
    if (!answers.pupils) {
      const oninput = (/** @type {any} */ event) => void (pasted = event.target.value);
      return typedAnswer(
        "pupils",
        "textarea",
        { rows: 4, value: pasted, oninput },
        button("upload", words.pupils.file, choose),
      );
    }
    const forget = iconButton("close", words.pupils.forgetFile, () => answer("pupils", ""));
    const file = h("p.chosen-file", {}, icon("people"), baseName(answers.pupils), forget);
    return h("fieldset.question", {}, h("legend", {}, question("pupils")[0]), file);
  }

  function heroView() {
    const choose = (/** @type {typeof hero} */ chosen) => ((hero = chosen), redraw());
    const some = hero ? [hero] : [{ person: "girl" }, { person: "boy" }, { person: "child" }];
    const line = [
      some.map((one) => h("img", { src: personAddress(one), alt: hero ? words.person.shown : "" })),
      button(null, hero ? words.person.change : words.person.open, () => openPersonDialog(hero, choose)),
      hero && iconButton("close", words.person.forget, () => choose(undefined)),
    ];
    return h("p.chosen-file", {}, line);
  }

  /** @param {string} field */
  function questionView(field) {
    if (field === "pupils") return pupilsQuestion();
    if (field === "subject") {
      const scenes = catalog.sections.Book.subject.choices.filter((one) => one !== "none");
      return choices(field, ["none", ...scenes], subjectFace);
    }
    const offered = field === "paper_size" ? ["letter", "a4"] : job.offers[field];
    if (offered) return choices(field, offered, (value) => wordedFace(field, value));
    const oninput = (/** @type {any} */ event) => answer(field, event.target.value);
    const onchange = () =>
      answers[field] === answers[field].toLowerCase() && answer(field, capitalized(answers[field]));
    const props = { value: answers[field] ?? "", oninput, onchange, autocomplete: "off" };
    return typedAnswer(field, "input", props, field === "name" && job.hasHero && heroView());
  }

  function formView() {
    const isLast = step === steps.length - 1;
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), void (isLast ? make() : goTo(step + 1)));
    return h(
      "form",
      { key: step, onsubmit },
      h("p.hint", {}, fill(words.steps.of, { n: step + 1, all: steps.length })),
      steps[step].map(questionView),
      h(
        "div.make",
        {},
        step > 0 && button("left", words.steps.back, () => goTo(step - 1)),
        h("p.refusal", { role: "alert" }, refusal),
        h("span.gap"),
        h(
          "button.primary.large",
          { type: "submit" },
          isMaking ? words.working : isLast ? about?.make : words.steps.next,
        ),
      ),
    );
  }

  const view = () => [
    h("header.top", {}, linkToShelf(), h("span.gap"), quitButton()),
    h(
      "main.questions",
      { key: name, tabindex: -1, "data-home": true },
      h(
        "div.about-job",
        {},
        h("img", { src: sampleAddress("job", name), alt: "", width: 720, height: 480 }),
        h("h1", {}, about?.title),
        h("p", {}, about?.text),
        h("p.hint", {}, words.questions.later[0]),
      ),
      formView(),
    ),
  ];

  window.onpopstate = (event) => show(event.state?.step ?? 0);
  show(0);
  const stop = listen("events", () => {});
  const leave = () => (stop(), (window.onpopstate = null));
  document.title = fill(words.tab, { title: about?.title ?? name });
  /** @param {import("../base/uploads.js").Upload} file */
  const takeFile = (file) => void (file.sort === "list" && answer("pupils", file.name));
  return { view, leave, takeFile: job.asks.includes("pupils") ? takeFile : undefined };
}
