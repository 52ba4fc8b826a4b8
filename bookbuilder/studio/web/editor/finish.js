// One button builds and checks. Its dialog then offers the files, and says how to print them.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, progressView, section } from "../base/parts.js";
import { afterDrawing, closeDialog, openDialog } from "../base/screen.js";
import { post, showRefusal } from "../base/server.js";
import { aboutChoice, capitalized, counted, entry, fill, words } from "../base/words.js";
import { saveDrafts } from "../forms/typing.js";
import { book, bookKey, set, takeNews, valueAt } from "./book.js";
import { problemView } from "./problems.js";
import { COVER, pickPage, selection, turnToNext } from "./selection.js";

/** @import { Finish, MadeFile, Outline, PrintFacts, Problem } from "../types.js" */

const MOST_NOTES_SHOWN = 3;
const MOST_FINDINGS = 8; // of one file

/** @param {string} name */
const start = (name) => post(`books/${book.id}/finish/${name}`).then(takeNews, showRefusal);

/** @param {MadeFile} file */
const addressOf = (file) => `/api/books/${book.id}/files/${file.id}`;

/**
 * Turns to the page that is printed on a sheet of a file.
 * @param {MadeFile} file
 * @param {number | null} sheet
 */
function showSheet(file, sheet) {
  closeDialog();
  selection.tab = "page";
  /** @param {Outline} outline */
  const find = ({ pages }) =>
    file.part === "cover"
      ? COVER
      : pages.findIndex((page) => page.sheet === sheet && page.inKey === (file.part === "answers"));
  if (file.printing === book.news.book?.printing) return pickPage(find(book.news.book));
  turnToNext(find);
  post(`books/${book.id}/printing`, { printing: file.printing }).catch(showRefusal);
}

/**
 * @param {MadeFile} file
 * @param {PrintFacts | undefined} facts
 */
function fileView(file, facts) {
  const { name, findings } = file;
  const isToPrint = !facts?.isService || file.part === "answers";
  const open = { href: addressOf(file), target: "_blank", class: isToPrint && "primary" };
  const keep = { href: addressOf(file), download: name, class: !isToPrint && "primary" };
  const size = file.part === "cover" ? "" : ` · ${counted(words.units.pages, file.pages)}`;
  const findingViews = findings.slice(0, MOST_FINDINGS).map(({ sheet, text }) => {
    const label = fill(words.finish.showPage, { n: sheet ?? 1 });
    return h("li", {}, h("span", {}, capitalized(text)), sheet && button(null, label, () => showSheet(file, sheet)));
  });
  const more = findings.length - MOST_FINDINGS;
  return h(
    "li.made",
    {},
    h(
      "div.row",
      {},
      h("div.gap", {}, h("b", {}, words.finish.parts[file.part]), h("small", {}, name, size)),
      h("a.button", open, icon(isToPrint ? "print" : "eye"), isToPrint ? words.finish.print : words.finish.look),
      h("a.button", keep, icon("save"), words.finish.save),
    ),
    findings.length > 0 &&
      h("ul.findings", {}, findingViews, more > 0 && h("li", {}, fill(words.problems.more, { n: more }))),
  );
}

/** @param {PrintFacts} facts */
function formView(facts) {
  const { form } = words.finish;
  const [width, height] = facts.inches;
  const millimeters = facts.inches.map((side) => Math.round(25.4 * side)).join(" × ");
  const rows = [
    [form.binding, aboutChoice("binding", facts.binding).label],
    [form.size, fill(form.sizeValue, { width, height, millimeters })],
    [form.paper, aboutChoice("paper", facts.paper).label],
    [form.bleed, facts.bleed ? form.hasBleed : form.noBleed],
    [form.pages, String(facts.pages)],
    [form.direction, facts.rightToLeft ? form.rightToLeft : form.leftToRight],
    [form.isbn, facts.isbn || form.noIsbn],
    [form.model, form.modelValue],
  ];
  return section(
    fill(form.title, { printer: aboutChoice("printer", facts.printer).label }),
    h(
      "dl",
      {},
      rows.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
    ),
    h("p.hint", {}, entry(words.finish.services, facts.printer), " ", words.finish.proofCopy),
    !book.news.book?.published &&
      button("lock", words.published.protect, () => (closeDialog(), set(["published"], true))),
  );
}

/** @param {PrintFacts} facts */
function stepsView(facts) {
  const { booklet, worksheets, pages, tiles, large } = words.finish.steps;
  const whole = facts.isLarge ? large : facts.isWorksheets ? worksheets : pages;
  const steps = facts.binding === "booklet" ? booklet : facts.tiles ? tiles : whole;
  const sheets = facts.tiles ? facts.sheets : Math.ceil(facts.sheets / 2);
  const paper = facts.tiles ? aboutChoice("paper_size", facts.tiles.paper).label : "";
  const items = steps.map((step) => h("li", {}, fill(step, { sheets, paper })));
  return section(facts.binding === "booklet" ? words.finish.howToFold : words.finish.howToPrint, h("ol", {}, items));
}

/** @param {MadeFile[]} files */
function listingFilesView(files) {
  /** @param {MadeFile} file */
  const isPicture = (file) => /\.(jpg|png)$/.test(file.name);
  /** @param {MadeFile} file */
  const pictureView = (file) => {
    const label = fill(words.finish.savePicture, { name: file.name });
    return h(
      "a",
      { href: addressOf(file), download: file.name, title: label },
      h("img", { src: addressOf(file), alt: label }),
    );
  };
  /** @param {MadeFile} file */
  const documentView = (file) => {
    const what = file.name.endsWith(".pdf") ? words.finish.listingPreview : words.finish.listingFacts;
    return h(
      "li.made",
      {},
      h(
        "div.row",
        {},
        h("div.gap", {}, h("b", {}, what), h("small", {}, file.name)),
        h("a.button", { href: addressOf(file), target: "_blank" }, icon("eye"), words.finish.look),
        h("a.button", { href: addressOf(file), download: file.name }, icon("save"), words.finish.save),
      ),
    );
  };
  const all = { href: `/api/books/${book.id}/listing`, download: files[0].name.replace(/-[a-z]+\.jpg$/, ".zip") };
  return [
    h(
      "div.row",
      {},
      h("p.hint.gap", {}, words.finish.listingHint),
      h("a.button.primary", all, icon("save"), words.finish.saveAll),
    ),
    h("div.listing", {}, files.filter(isPicture).map(pictureView)),
    h("ul", {}, files.filter((file) => !isPicture(file)).map(documentView)),
  ];
}

/** @param {Finish | undefined} listing */
function listingView(listing) {
  return section(
    words.finish.listing,
    !listing && button("image", words.finish.makeListing, () => start("listing")),
    listing?.work && progressView(listing.work),
    listing?.problems?.map((problem) => problemView(problem, false)),
    listing?.files && listingFilesView(listing.files),
  );
}

/** @param {Problem} note Its cause may name a line of a file. */
const noteInWords = (note) => `${capitalized(note.cause.replace(/ \([^()]*:\d+\)/, ""))}. ${note.advice}`;

/** What the studio has left for the user to fill in. */
function unfinished() {
  const { text } = words.contents.newPage;
  const pages =
    book.news.book?.pages.filter((page) => page.listedAt.length && valueAt([...page.listedAt, "text"]) === text) ?? [];
  const lacksAuthor = book.news.book?.print.isService && !valueAt(bookKey("author"));
  return [
    ...pages.map((page) => fill(words.finish.placeholder, { n: page.number, text })),
    ...(lacksAuthor ? [words.finish.noAuthor] : []),
  ];
}

let focusedFor = ""; // the files that the focus was last put on

function body() {
  const { pdfs, listing } = book.news.finish ?? {};
  const facts = book.news.book?.print;
  if (pdfs?.problems) {
    const problems = pdfs.problems.map((problem) => problemView(problem, false));
    return h("div.dialog-body", {}, h("p", {}, words.finish.cannot), problems);
  }
  if (!pdfs?.files) {
    const stop = button(null, words.cancel, closeDialog);
    const again = button(null, words.finish.again, () => start("pdfs"), { class: "primary" });
    const content = pdfs ? [progressView(pdfs.work ?? {}), stop] : [h("p", {}, words.finish.changed), again];
    return h("div.dialog-body.finishing", {}, content);
  }
  if (focusedFor !== String(book.numbers.finish) && !listing) {
    focusedFor = String(book.numbers.finish);
    afterDrawing(() => /** @type {HTMLElement | null} */ (document.querySelector(".made .primary"))?.focus());
  }
  const faults = pdfs.files.flatMap((file) => file.findings).length;
  const proved = pdfs.files.reduce((sum, file) => sum + file.mazes, 0);
  const verdict = faults ? counted(words.finish.faults, faults) : counted(words.finish.passed, proved);
  const notes = [...unfinished(), ...(pdfs.notes ?? []).map(noteInWords)].map((note) => h("li", {}, note));
  return h(
    "div.dialog-body.finished",
    {},
    h(
      "div",
      {},
      h("p.verdict", { role: "status", class: faults && "has-problem" }, icon(faults ? "alert" : "tick"), verdict),
      h(
        "ul",
        {},
        pdfs.files.map((file) => fileView(file, facts)),
      ),
      h("p.hint", {}, fill(words.finish.folder, { folder: pdfs.folder ?? "" })),
      notes.length > 0 &&
        h(
          "details",
          { open: notes.length <= MOST_NOTES_SHOWN },
          h("summary", {}, counted(words.finish.notes, notes.length)),
          h("ul.notes", {}, notes),
        ),
      listingView(listing),
    ),
    facts && (facts.isService ? formView(facts) : stepsView(facts)),
  );
}

export async function openFinish() {
  const onClose = () => void (book.news.finish?.pdfs?.work && post(`books/${book.id}/stop-finishing`).catch(() => {}));
  saveDrafts();
  await book.queue;
  if (await start("pdfs")) openDialog({ title: words.finish.title, size: "wide", body, onClose });
}
