// @ts-check
// Keeps count of what is marked, and saves the changes in the form that term/returned.h describes.
"use strict";

(() => {
  /** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

  const forms = Array.from(document.forms);
  const only = /** @type {HTMLInputElement} */ (document.querySelector("#only"));
  const filter = /** @type {HTMLInputElement} */ (document.querySelector("#bar [type=search]"));
  const save = /** @type {HTMLButtonElement} */ (document.querySelector("#save"));
  const count = /** @type {HTMLElement} */ (document.querySelector("#count"));
  const unsaved = /** @type {HTMLElement} */ (document.querySelector("#unsaved"));

  /** @param {ParentNode} parent @param {string} selector @returns {Field[]} */
  const fieldsOf = (parent, selector = "input, textarea") => Array.from(parent.querySelectorAll(selector));

  /** @param {HTMLFormElement} form @returns {HTMLElement[]} */
  const studentsOf = (form) => Array.from(form.querySelectorAll("[data-id]"));

  /** @param {Field} field @returns {field is HTMLInputElement} */
  const isSwitch = (field) => field.type === "checkbox";

  /** @param {Field} field */
  const valueOf = (field) => (isSwitch(field) ? (field.checked ? "yes" : "") : String(/** @type {Field} */ (field).value).trim());

  /** What the page came with. @type {Map<Field, string>} */
  const shown = new Map(forms.flatMap((form) => fieldsOf(form)).map((field) => [field, valueOf(field)]));
  /** What the last Save held. */
  const saved = new Map(shown);
  /** Fields that a Save has changed, so that undoing one is a change too. @type {Map<Field, string>} */
  const sent = new Map();

  /** @param {Field} field */
  function storageKey(field) {
    const form = /** @type {HTMLFormElement} */ (field.form);
    return JSON.stringify([location.pathname, studentsOf(form)[0].dataset.id, form.dataset.work, field.name]);
  }

  /** A browser may keep nothing for a local file. @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The warning on leaving the page still guards the marks.
    }
  }

  /** What was typed comes back after a reload, until a run has changed that mark. */
  function restore() {
    withStorage((storage) => {
      for (const [field, value] of shown) {
        const [was, typed] = JSON.parse(storage.getItem(storageKey(field)) ?? "[]");
        if (was !== value) {
          storage.removeItem(storageKey(field));
        } else if (isSwitch(field)) {
          field.checked = typed !== "";
        } else {
          /** @type {Field} */ (field).value = typed;
        }
      }
    });
  }

  /** @param {HTMLFormElement} form @param {string} name */
  const fieldNamed = (form, name) => /** @type {Field} */ (fieldsOf(form).find((field) => field.name === name));

  /** @param {HTMLFormElement} form @returns {"" | "unmarked" | "older than the work"} */
  function stateOf(form) {
    const isStale = fieldsOf(form, "[data-stands]").some((stands) => {
      const mark = fieldNamed(form, stands.dataset.stands ?? "");
      return valueOf(stands) === "" && valueOf(mark) === shown.get(mark);
    });
    const isUnmarked = fieldsOf(form, "[data-needed]").some((mark) => valueOf(mark) === "" || !mark.validity.valid);
    return isUnmarked ? "unmarked" : isStale ? "older than the work" : "";
  }

  const countUnsaved = () => Array.from(saved).filter(([field, value]) => valueOf(field) !== value).length;

  function update() {
    const left = { "": 0, unmarked: 0, "older than the work": 0 };
    for (const form of forms) {
      const state = stateOf(form);
      const tag = /** @type {HTMLElement} */ (form.querySelector(".state"));
      tag.textContent = state;
      left[state] += studentsOf(form).length;
    }
    const stale = left["older than the work"];
    const picked = document.querySelectorAll("[name=shortlist]:checked").length;
    count.textContent = forms.length === 0 ? "There is nothing to mark" : [
      `${left.unmarked} of ${left[""] + left.unmarked + stale} unmarked`,
      ...(stale > 0 ? [`${stale} older than the work`] : []),
      `${picked} shortlisted`,
    ].join(" · ");
    const changes = countUnsaved();
    unsaved.textContent = changes > 0 ? `${changes} not saved` : sent.size > 0 ? "Saved" : "";
    save.disabled = changes === 0 && sent.size === 0;
  }

  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function applyFilter() {
    const wanted = plain(filter.value.trim());
    for (const card of document.querySelectorAll("article")) {
      const labels = Array.from(card.querySelectorAll("[data-id], .about .tag"), (each) => plain(each.textContent ?? ""));
      const isDone = Array.from(card.querySelectorAll("form")).every((form) => stateOf(form) === "");
      card.hidden = (only.checked && isDone) || !labels.some((label) => label.includes(wanted));
    }
  }

  /** Quoted, and so that no spreadsheet runs it. @param {string} text */
  const cell = (text) => `"${text.replace(/((?:^|[;\t\n])[ "]*)([=+\-@])/g, "$1'$2").replace(/"/g, '""')}"`;

  /** @param {HTMLFormElement} form @param {string} time @returns {string[][]} */
  function rowsOf(form, time) {
    return fieldsOf(form, ":is(input, textarea):not([data-stands])").flatMap((field) => {
      const after = valueOf(field);
      const isUndone = after === shown.get(field) && sent.has(field);
      const before = (isUndone ? sent.get(field) : shown.get(field)) ?? "";
      const stands = fieldsOf(form, "[data-stands]:checked").some((each) => each.dataset.stands === field.name);
      if (after === before && !stands) {
        return [];
      }
      sent.set(field, isUndone ? before : after);
      return studentsOf(form).map((student) =>
        [student.dataset.id ?? "", student.textContent ?? "", field.name, before, after, form.dataset.work ?? "", time]);
    });
  }

  function saveChanges() {
    const wrong = forms.find((form) => !form.checkValidity());
    if (wrong) {
      /** @type {HTMLElement} */ (wrong.closest("article")).hidden = false;
      wrong.reportValidity();
      return;
    }
    const time = new Date().toISOString();
    const rows = forms.flatMap((form) => rowsOf(form, time)).map((row) => row.map(cell).join(","));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob(["\ufeffid,name,column,before,after,work,saved\n", rows.join("\n"), "\n"], { type: "text/csv" }));
    link.download = save.dataset.file ?? "";
    link.click();
    saved.forEach((_, field) => saved.set(field, valueOf(field)));
    update();
  }

  /** @param {Field} from */
  function goToNextMark(from) {
    const marks = fieldsOf(document, "article:not([hidden]) [type=number]");
    const next = marks[marks.indexOf(from) + 1];
    next?.closest("article")?.scrollIntoView({ block: "center" });
    (next ?? save).focus({ preventScroll: true });
  }

  for (const field of shown.keys()) {
    field.addEventListener("input", () => {
      withStorage((storage) => storage.setItem(storageKey(field), JSON.stringify([shown.get(field), valueOf(field)])));
      update();
    });
    /** @type {HTMLElement} */ (field).addEventListener("keydown", (event) => {
      if (event.key === "Enter" && field.type === "number") {
        event.preventDefault();
        if (field.reportValidity()) {
          goToNextMark(field);
        }
      }
    });
    // Scrolling past a box that has the focus would change its mark.
    field.addEventListener("wheel", () => field.type === "number" && field.blur(), { passive: true });
  }
  forms.forEach((form) => form.addEventListener("submit", (event) => event.preventDefault()));
  only.addEventListener("input", applyFilter);
  filter.addEventListener("input", applyFilter);
  save.addEventListener("click", saveChanges);
  addEventListener("beforeunload", (event) => countUnsaved() > 0 && event.preventDefault());
  restore();
  update();
})();
