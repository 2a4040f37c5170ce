// Errors and warnings, each with its line and the way to mend it.

/** @import { Notice } from "./api.js" */
import { make } from "./dom.js";

/** @param {Notice} notice */
export function notice({ severe, message, mend, source }) {
  return make(
    "div",
    { className: `notice ${severe ? "severe" : "mild"}` },
    make("strong", {}, ...prose(sentence(message))),
    source && make("pre", {}, source),
    mend && make("p", {}, ...prose(sentence(mend))),
  );
}

/** What stands between backticks is code. @param {string} text */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** With a capital, unless it starts with a key or a file's name. @param {string} text */
function sentence(text) {
  return text.replace(/^[a-z](?=[a-z']*,? )/, (letter) => letter.toUpperCase());
}
