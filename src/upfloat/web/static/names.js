// The words of a name without case, accents or punctuation, as the desk's own search has them.
"use strict";

function wordsOf(text) {
  const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h", ß: "ss", ς: "σ" };
  const plain = text.toLowerCase().normalize("NFKD").replace(/[\p{M}\p{Bidi_Control}'’`]/gu, "");
  return plain.replace(/./gu, (it) => LETTERS[it] ?? it).match(/[^\s,.;()"/-]+/g) ?? [];
}
