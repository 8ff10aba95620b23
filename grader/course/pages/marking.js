// @ts-check
// Keeps each change to a mark, with its time and the value that it replaced, and saves the changes in
// the form that term/returned.c describes. A change is kept until a later page shows a decision on
// that mark that is at least as new.
"use strict";

(() => {
  /**
   * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
   * @typedef {{before: string, after: string, time: number, work: string, isSaved: boolean}} Change
   *
   * One cell of marks.csv. A team's field has one for each member.
   * @typedef {object} Cell
   * @property {Field} field
   * @property {HTMLElement} student
   * @property {string} shown what the page came with
   * @property {number} decided when that was decided; 0 if that is not known
   * @property {string} key in the browser's storage
   * @property {Change} [change]
   */

  /** Stands for other work than the page shows, when a tick that a mark stands is taken back. */
  const EARLIER_WORK = "earlier";

  const forms = Array.from(document.forms);
  const only = /** @type {HTMLInputElement} */ (document.querySelector("#only"));
  const filter = /** @type {HTMLInputElement} */ (document.querySelector("#bar [type=search]"));
  const save = /** @type {HTMLButtonElement} */ (document.querySelector("#save"));
  const count = /** @type {HTMLElement} */ (document.querySelector("#count"));
  const unsaved = /** @type {HTMLElement} */ (document.querySelector("#unsaved"));

  /** @param {ParentNode} parent @param {string} selector @returns {any[]} */
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

  /** @param {Field} field */
  const formOf = (field) => /** @type {HTMLFormElement} */ (field.form);

  /** @param {Field} field @returns {HTMLInputElement | undefined} */
  const tickOf = (field) => all(formOf(field), "[data-stands]").find((tick) => tick.dataset.stands === field.name);

  /** A number with a decimal point or a decimal comma. "1,000" could be either of two. @param {string} text */
  function numberOf(text) {
    const plain = text.normalize("NFKC").replace("−", "-");
    const isNumber = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(plain) && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain);
    return isNumber ? Number(plain.replace(",", ".")) : NaN;
  }

  /** As marks.csv would have it. What is no number stays as it was typed. @param {Field} field */
  function valueOf(field) {
    if (field.type === "checkbox") {
      return /** @type {HTMLInputElement} */ (field).checked ? "yes" : "";
    }
    const text = field.value.trim();
    const number = field.inputMode === "decimal" ? numberOf(text) : NaN;
    return Number.isNaN(number) ? text : String(Math.round(100 * number) / 100);
  }

  /** @param {Field} field */
  function validate(field) {
    const { min, max } = field.dataset;
    const number = numberOf(valueOf(field));
    const fits = min === undefined || valueOf(field) === "" || (number >= Number(min) && number <= Number(max));
    field.setCustomValidity(fits ? "" : `Give a number from ${min} to ${max}.`);
  }

  /** @param {HTMLElement} student @param {Field} field @returns {DOMStringMap} */
  const decisionOf = (student, field) =>
    all(student, "[data-column]").find((each) => each.dataset.column === field.name)?.dataset ?? {};

  /** @param {HTMLElement} student @param {Field} field */
  const placeOf = (student, field) => [location.pathname, student.dataset.id, formOf(field).dataset.work, field.name];

  /** @type {Map<Field, Cell[]>} */
  const cellsOf = new Map(all(document, "form :is(input, textarea):not([data-stands])").map((field) => [
    field,
    all(formOf(field), "[data-id]").map((student) => ({
      field,
      student,
      shown: valueOf(field),
      decided: Date.parse(decisionOf(student, field).time ?? "") || 0,
      key: JSON.stringify(["change", ...placeOf(student, field)]),
    })),
  ]));
  const cells = [...cellsOf.values()].flat();

  /** A browser may keep nothing for a local file. @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The warning on leaving the page still guards the marks.
    }
  }

  /** @param {Cell} cell */
  const store = (cell) => withStorage((storage) => storage.setItem(cell.key, JSON.stringify(cell.change)));

  /** Records what the field holds as decided now. @param {Field} field @param {boolean} stands for this work */
  function decide(field, stands) {
    for (const cell of cellsOf.get(field) ?? []) {
      const last = cell.change;
      cell.change = {
        before: last === undefined ? cell.shown : last.isSaved ? last.after : last.before,
        after: valueOf(field),
        // It comes after what it replaces, even if this computer's clock is slow.
        time: Math.max(Date.now(), cell.decided + 1, (last?.time ?? 0) + 1),
        work: stands ? (formOf(field).dataset.work ?? "") : EARLIER_WORK,
        isSaved: false,
      };
      store(cell);
    }
    validate(field);
  }

  /** @param {Field} field @param {string} value */
  function fill(field, value) {
    if (valueOf(field) !== value) {
      Object.assign(field, field.type === "checkbox" ? { checked: value !== "" } : { value });
    }
    validate(field);
  }

  /** Takes the change that an earlier visit or another tab kept, if it is the newest. @param {Cell} cell */
  function restore(cell) {
    withStorage((storage) => {
      /** @type {Change | null} */
      const kept = JSON.parse(storage.getItem(cell.key) ?? "null");
      if (kept !== null && kept.time <= cell.decided) {
        storage.removeItem(cell.key);
      } else if (kept !== null && kept.time >= (cell.change?.time ?? 0)) {
        cell.change = kept;
        fill(cell.field, kept.after);
        Object.assign(tickOf(cell.field) ?? {}, { checked: kept.after === cell.shown && kept.work !== EARLIER_WORK });
      }
    });
  }

  /** The page of version 1 kept what it showed and what was typed, with no time. @param {Cell} cell */
  function restoreUntimed({ field, student, shown, change }) {
    withStorage((storage) => {
      /** @param {Field} from @returns {string[]} */
      const take = (from) => {
        const key = JSON.stringify(placeOf(student, from));
        const kept = JSON.parse(storage.getItem(key) ?? "[]");
        storage.removeItem(key);
        return kept;
      };
      const tick = tickOf(field);
      const stands = tick !== undefined && take(tick)[1] === "yes";
      const [was, typed = was] = take(field);
      const { returned } = decisionOf(student, field);
      // It is new unless a run took it in, or marks.csv has been edited since.
      const isNew = typed !== undefined && typed !== shown && typed !== returned && [was, returned].includes(shown);
      if (change === undefined && (isNew || stands)) {
        fill(field, isNew ? typed : shown);
        Object.assign(tick ?? {}, { checked: stands });
        decide(field, true);
      }
    });
  }

  /** @param {HTMLFormElement} form @returns {"" | "unmarked" | "older than the work"} */
  function stateOf(form) {
    const isStale = all(form, "[inputmode]").some((mark) =>
      tickOf(mark) !== undefined && (cellsOf.get(mark)?.[0].change?.work ?? EARLIER_WORK) === EARLIER_WORK);
    const isUnmarked = all(form, "[data-needed]").some((mark) => valueOf(mark) === "" || !mark.validity.valid);
    return isUnmarked ? "unmarked" : isStale ? "older than the work" : "";
  }

  const countUnsaved = () => new Set(cells.filter(({ change }) => change && !change.isSaved).map(({ field }) => field)).size;

  function update() {
    const left = { "": 0, unmarked: 0, "older than the work": 0 };
    for (const form of forms) {
      const state = stateOf(form);
      all(form, ".state")[0].textContent = state;
      left[state] += all(form, "[data-id]").length;
    }
    const stale = left["older than the work"];
    count.textContent = forms.length === 0 ? "There is nothing to mark" : [
      `${left.unmarked} of ${left[""] + left.unmarked + stale} unmarked`,
      ...(stale > 0 ? [`${stale} older than the work`] : []),
      `${all(document, "[name=shortlist]:checked").length} shortlisted`,
    ].join(" · ");
    const changes = countUnsaved();
    save.disabled = !cells.some(({ change }) => change);
    unsaved.textContent = changes > 0 ? `${changes} not saved` : save.disabled ? "" : "Saved";
  }

  function applyFilter() {
    const cards = all(document, "article");
    const found = filterItems(filter.value, cards, (card) => [
      ...all(card, "[data-id]").map((student) => student.dataset.id), ...textsIn(card, "[data-id], .tag"),
    ]);
    for (const card of cards) {
      card.hidden = !found.has(card) || (only.checked && all(card, "form").every((form) => stateOf(form) === ""));
    }
  }

  /** Quoted, and so that no spreadsheet runs it. @param {string} text */
  const quoted = (text) => `"${text.replace(/((?:^|[;\t\n])[ "]*)([=+\-@])/g, "$1'$2").replace(/"/g, '""')}"`;

  function saveChanges() {
    cells.forEach(restore);
    const wrong = forms.find((form) => !form.checkValidity());
    if (wrong) {
      /** @type {HTMLElement} */ (wrong.closest("article")).hidden = false;
      wrong.reportValidity();
      return;
    }
    const now = new Date().toISOString();
    const lines = ["\ufeffid,name,column,before,after,work,saved,changed\n"];
    for (const cell of cells) {
      const { student, field, change } = cell;
      if (change) {
        const { before, after, work, time } = change;
        const who = [student.dataset.id ?? "", student.textContent ?? ""];
        lines.push(`${[...who, field.name, before, after, work, now, new Date(time).toISOString()].map(quoted)}\n`);
        change.isSaved = true;
        store(cell);
      }
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(lines, { type: "text/csv" }));
    link.download = save.dataset.file ?? "";
    link.click();
    update();
  }

  /** @param {Field} from */
  function goToNextMark(from) {
    const marks = all(document, "article:not([hidden]) [inputmode]");
    const next = marks[marks.indexOf(from) + 1];
    next?.closest("article")?.scrollIntoView({ block: "center" });
    (next ?? save).focus({ preventScroll: true });
    next?.select();
  }

  for (const field of cellsOf.keys()) {
    const tick = tickOf(field);
    field.addEventListener("input", () => {
      decide(field, true);
      update();
    });
    tick?.addEventListener("input", () => {
      decide(field, tick.checked || valueOf(field) !== cellsOf.get(field)?.[0].shown);
      update();
    });
    /** @type {HTMLElement} */ (field).addEventListener("keydown", (event) => {
      if (event.key === "Enter" && field.inputMode === "decimal") {
        event.preventDefault();
        if (field.reportValidity()) {
          goToNextMark(field);
        }
      }
    });
  }
  forms.forEach((form) => form.addEventListener("submit", (event) => event.preventDefault()));
  only.addEventListener("input", applyFilter);
  onFilter(filter, applyFilter);
  save.addEventListener("click", saveChanges);
  addEventListener("storage", ({ key, newValue }) => {
    cells.filter((cell) => cell.key === key && newValue !== null).forEach(restore);
    update();
  });
  addEventListener("beforeunload", (event) => countUnsaved() > 0 && event.preventDefault());
  cells.forEach(restore);
  cells.forEach(restoreUntimed);
  update();
})();
