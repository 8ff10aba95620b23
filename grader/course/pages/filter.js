// @ts-check
// The filter of index.html and of marking.html. An item has labels: its names, ids, sections, teams,
// markers and states. A query is cut into the longest phrases that some label has, and an item must
// have them all. So "sec 2 unmarked" is the section "Sec 2" and the state "unmarked".
"use strict";

/** Runs of letters and of digits, without case, accents or leading zeros. @param {string} text */
function wordsOf(text) {
  /** @type {Record<string, string>} */
  const unmarked = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[łøđıßæœ]/g, (letter) => unmarked[letter]);
  return (plain.match(/\p{L}+|\p{N}+/gu) ?? []).map((word) => word.replace(/^0+(?=\d)/, ""));
}

/** @param {ParentNode} parent @param {string} selector */
const textsIn = (parent, selector) => Array.from(parent.querySelectorAll(selector), (each) => each.textContent ?? "");

/**
 * Whether the phrase's words begin words that follow each other in the label. A number that is not the
 * whole phrase must be equal, and so must the last word if `endsWhole`.
 * @param {string[]} label @param {string[]} phrase @param {boolean} endsWhole
 */
function hasPhrase(label, phrase, endsWhole) {
  return label.some((_, start) => phrase.every((word, i) => {
    const isWhole = (phrase.length > 1 && /^\d/.test(word)) || (endsWhole && i === phrase.length - 1);
    return isWhole ? label[start + i] === word : label[start + i]?.startsWith(word);
  }));
}

/**
 * @template {HTMLElement} Item
 * @param {string} query @param {Item[]} items @param {(item: Item) => (string | null | undefined)[]} labelsOf
 * @returns {Set<Item>} those that fit
 */
function filterItems(query, items, labelsOf) {
  const all = items.map((item) => ({ item, labels: labelsOf(item).map((label) => wordsOf(label ?? "")) }));
  const groups = [...new Set(items.flatMap((item) => textsIn(item, ".tag[title]")))].map(wordsOf);
  /** @param {string[]} phrase */
  const isKnown = (phrase) => all.some(({ labels }) => labels.some((label) => hasPhrase(label, phrase, false)));
  let found = all;
  for (let words = wordsOf(query); words.length > 0; ) {
    let length = 1;
    while (length < words.length && isKnown(words.slice(0, length + 1))) {
      length++;
    }
    // The 9 of "sec 9" belongs to "sec", even if there is no such section.
    const isUnfinished = groups.some((group) => hasPhrase(group.slice(0, -1), words.slice(0, length), false));
    length += Number(isUnfinished && /^(\d{1,3}|\p{L})$/u.test(words[length] ?? ""));
    const phrase = words.slice(0, length);
    words = words.slice(length);
    // "Section A" is not "Section AB", nor is the id 12 the id 120.
    const endsWhole = groups.some((group) => hasPhrase(group, phrase, true)) ||
      (/^\d/.test(phrase[0]) && all.some(({ labels }) => labels.some((label) => label.join(" ") === phrase.join(" "))));
    if (phrase.join(" ") === "marked") {
      // As mere text, it would find just those who are "unmarked".
      found = found.filter(({ labels }) => !labels.some((label) => label.includes("unmarked")));
      continue;
    }
    // What no label has may be anywhere in the text, such as in the notes.
    found = isKnown(phrase)
      ? found.filter(({ labels }) => labels.some((label) => hasPhrase(label, phrase, endsWhole)))
      : found.filter(({ item }) => phrase.length === 1 && wordsOf(item.textContent ?? "").join(" ").includes(phrase[0]));
  }
  return new Set(found.map(({ item }) => item));
}

/**
 * Calls `apply` when the box changes, and when the browser has put its words back after Back.
 * @param {HTMLInputElement} box @param {() => void} apply
 */
function onFilter(box, apply) {
  box.addEventListener("input", apply);
  addEventListener("pageshow", () => setTimeout(apply));
}
