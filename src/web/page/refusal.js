// Why a request failed.

/** @import { Notice } from "./types.js" */

export class Refusal extends Error {
  /** @param {Notice[]} notices */
  constructor(notices) {
    super(notices[0]?.message);
    this.notices = notices;
  }
}

/** A notice of the page's own. @param {string} message @param {string} mend @returns {Notice} */
export function ownNotice(message, mend, severe = true) {
  return { severe, message, mend, source: "", file: null, path: null, label: null, heading: null };
}

/** @param {unknown} error */
export function reasons(error) {
  if (error instanceof Refusal) return error.notices;
  const mend = document.getElementById("parts") ? "reload the page" : "start `ifsim serve` again";
  return [ownNotice("the workbench did not answer", `${mend}: your changes are kept`)];
}
