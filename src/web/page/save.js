// The "Save as" dialog.

import { assignments, current, fresh, go } from "./address.js";
import { reasons, save } from "./api.js";
import { fill, find, make, toast } from "./dom.js";
import { notice } from "./notices.js";

const [dialog, name] = [find("dialog", "saving"), find("input", "saving-name")];
const notices = find("div", "saving-notices");

/** @param {string} original The name of the scenario that was changed. */
export function offerToSave(original) {
  const { file, changes } = current();
  const held = changes.size === 1 ? "your one change" : `your ${changes.size} changes`;
  const about = ["The new file includes ", make("code", {}, file), `, and holds only ${held}. No file is replaced.`];
  fill(find("p", "saving-about"), ...about);
  fill(notices);
  name.value = `${original}, changed`;
  dialog.showModal();
  name.select();
}

find("button", "saving-cancel").onclick = () => dialog.close();
find("form", "saving-form").onsubmit = async (event) => {
  event.preventDefault();
  const address = current();
  try {
    const { file } = await save({ file: address.file, set: assignments(address), name: name.value });
    dialog.close();
    go({ ...fresh(file), view: address.view, options: address.options });
    toast(`Saved as ${file}.`);
  } catch (error) {
    fill(notices, ...reasons(error).map(notice));
  }
};
