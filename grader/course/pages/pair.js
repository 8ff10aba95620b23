// @ts-check
// Puts two programs side by side, so that as many like lines as possible share a row.
"use strict";

const MOST_COMPARISONS = 25e6; // longer programs are only paired line by line

const compared = /** @type {HTMLTableElement} */ (document.querySelector("#compared"));
const [left, right] = Array.from(compared.tBodies, (body) => Array.from(body.rows));

/** Lines of code count for more than those with only a brace or a comment. @param {number} i @param {number} j */
function likeness(i, j) {
  const [a, b] = [leftKeys[i], rightKeys[j]];
  return a !== b || a === "" ? 0 : left[i].dataset.key ? 3 : 1;
}

/** @param {HTMLTableRowElement} row */
const keyOf = (row) => row.dataset.key || (row.cells[1].textContent ?? "").trim();
const [leftKeys, rightKeys] = [left.map(keyOf), right.map(keyOf)];

/** The pairs of like lines, in order: a longest common subsequence. @returns {number[][]} */
function likeLines() {
  if (left.length * right.length > MOST_COMPARISONS) {
    return [];
  }
  const best = Array.from({ length: left.length + 1 }, () => new Uint16Array(right.length + 1));
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + likeness(i, j));
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    if (likeness(i, j) > 0 && best[i][j] === best[i + 1][j + 1] + likeness(i, j)) {
      pairs.push([i++, j++]);
    } else if (best[i][j] === best[i + 1][j]) {
      i++;
    } else {
      j++;
    }
  }
  return pairs;
}

const joined = document.createElement("tbody");

/** @param {(HTMLTableRowElement | undefined)[]} sides */
function addRow(...sides) {
  const row = joined.appendChild(document.createElement("tr"));
  for (const side of sides) {
    if (side) {
      row.append(...side.cells);
    } else {
      row.insertCell();
      row.insertCell().className = "gap";
    }
  }
}

let [i, j] = [0, 0];
for (const [nextLeft, nextRight] of [...likeLines(), [left.length, right.length]]) {
  while (i < nextLeft || j < nextRight) {
    addRow(i < nextLeft ? left[i++] : undefined, j < nextRight ? right[j++] : undefined);
  }
  if (i < left.length) {
    addRow(left[i++], right[j++]);
  }
}
Array.from(compared.tBodies).forEach((body) => body.remove());
compared.append(joined);
