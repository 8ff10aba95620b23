// @ts-check
// Sorts and filters the table of students.
"use strict";

const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const filter = /** @type {HTMLInputElement} */ (document.querySelector("#students input"));
const headings = Array.from(table.rows[0].cells);
const rows = Array.from(table.tBodies[0].rows);
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {number} column */
function sortBy(column) {
  const heading = headings[column];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const isNumber = heading.classList.contains("number");
  headings.forEach((each) => each.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => ({ row, text: (row.cells[column].textContent ?? "").trim() }));
  keyed.sort((a, b) => {
    // An empty cell is no grade, and not a low one: it goes last either way.
    if (a.text === "" || b.text === "") {
      return Number(a.text === "") - Number(b.text === "");
    }
    return sign * (isNumber ? Number(a.text) - Number(b.text) : collator.compare(a.text, b.text));
  });
  table.tBodies[0].append(...keyed.map(({ row }) => row));
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
onFilter(filter, () => {
  const found = filterItems(filter.value, rows, (row) => [
    row.cells[0].textContent, row.cells[1].firstChild?.textContent, ...textsIn(row, ".tag, .hint"),
  ]);
  rows.forEach((row) => (row.hidden = !found.has(row)));
});
