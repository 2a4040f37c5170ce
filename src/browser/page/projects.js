// The Project menu, Share, and the line that says where the work is kept.

/** @import { Files } from "./engine.js" */
import { countChanges, current, link, subject } from "../../web/page/address.js";
import { call } from "../../web/page/api.js";
import { ask, askName, tell } from "../../web/page/dialog.js";
import { actOnChoice, button, fill, find, groupedOptions, make, toast } from "../../web/page/dom.js";
import { Refusal, ownNotice } from "../../web/page/refusal.js";
import { pack, unpack } from "./engine.js";
import { readDropped, readFolder } from "./folder.js";
import { EXAMPLES, examples, project, refresh, switchTo, tidied, unkept } from "./project.js";
import { add, hasStorage, names, remove } from "./storage.js";
import { save } from "./transport.js";

/** Mail and chat programs cut longer links. */
const LONGEST_LINK = 200_000;
const READ_WRITE = { mode: "readwrite" };

/** @type {{ showDirectoryPicker?: (options: object) => Promise<FileSystemDirectoryHandle> }} */
const folders = /** @type {object} */ (window);
const [menu, kept] = [make("select", { id: "project", ariaLabel: "Project" }), make("p", { className: "kept" })];
const picker = make("input", { id: "zip", type: "file", accept: ".zip", hidden: true });

/** @type {Record<string, (() => unknown) | undefined>} */
const ACTIONS = {
  "New, empty…": () => askName("New project", "My game", "Create", (name) => begin(name, new Map())),
  "New, from the examples…": () => askName("New project", EXAMPLES, "Create", (name) => begin(name, examples())),
  "Open a folder on this computer…": folders.showDirectoryPicker && openFolder,
  "Bring in a zip…": () => picker.click(),
  "Open a shared link…": openLink,
  "Download as a zip": download,
  "Remove from this browser…": offerToRemove,
};

/** @param {string} name @param {Files} files */
async function begin(name, files) {
  if (!hasStorage) throw new Refusal([ownNotice("this browser keeps no projects", "allow this page to store data")]);
  switchTo(await add(name || "Project", { files }).catch((error) => Promise.reject(unkept(error))));
}

/** @param {string} name @param {Files} files */
async function bringIn(name, files) {
  if (![...files.keys()].some((path) => /\.(toml|csv|tsv|xlsx|ods)$/i.test(path))) {
    throw new Refusal([ownNotice(`${name} holds no scenario`, "a project has .toml files, or spreadsheets")]);
  }
  await begin(name, files);
}

/** @param {File} zip */
async function bringInZip(zip) {
  await bringIn(zip.name.replace(/\.zip$/i, ""), tidied(await unpack(new Uint8Array(await zip.arrayBuffer()))));
}

async function openFolder() {
  const handle = await folders.showDirectoryPicker?.(READ_WRITE).catch(() => undefined);
  if (!handle) return;
  await readFolder(handle, "");
  switchTo(await add(handle.name, { handle }));
}

function openLink() {
  const box = make("input", { required: true, autocomplete: "off" });
  const about = make("p", {}, "It opens as a project of its own, and changes none of yours.");
  ask("Open a shared link", [about, make("label", {}, "Link", box)], "Open", async () => {
    const held = /#.*\bshared=.*/s.exec(box.value.trim())?.[0];
    if (!held) throw new Refusal([ownNotice("this link holds no scenario", "paste all of what Share gave")]);
    history.pushState(null, "", held);
    location.reload();
  });
}

async function download() {
  await refresh();
  save(`${project.name}.zip`, await pack(project.files));
  if (countChanges(current())) toast("The zip has the files as they were saved, without your unsaved changes.");
}

function offerToRemove() {
  const lost = project.handle ? "The folder itself stays." : "This cannot be undone, so download a zip of it first.";
  ask(`Remove ${project.name}`, [make("p", {}, lost)], "Remove", async () => {
    await remove(project.name);
    switchTo((await names())[0] ?? EXAMPLES);
  });
}

async function share() {
  const needed = await call("needs", subject(current()));
  const zip = await pack(new Map([...project.files].filter(([path]) => needed.includes(path))));
  const digits = btoa(Array.from(zip, (byte) => String.fromCharCode(byte)).join(""));
  const shared = digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const value = new URL(link({ options: { ...current().options, shared } }), location.href).href;
  if (value.length > LONGEST_LINK) {
    throw new Refusal([ownNotice("this scenario is too large for a link", "send a zip, from the Project menu")]);
  }
  const box = make("input", { readOnly: true, value });
  const held = make("p", {}, `The link holds your changes, and all of ${needed.join(", ")}.`);
  const elsewhere = "On another computer, open ifsim.html there, and paste it under Project, “Open a shared link”.";
  const contents = [held, make("label", {}, "Link", box), location.protocol === "file:" && make("p", {}, elsewhere)];
  ask("Share", contents, "Copy the link", async () => {
    await navigator.clipboard.writeText(value).catch(() => {
      throw new Refusal([ownNotice("the browser does not let this page copy", "select the link, and copy it")]);
    });
    toast("The link is copied.");
  });
}

async function showMenu() {
  /** @type {[string, string, string][]} */
  const others = (await names()).filter((name) => name !== project.name).map((name) => ["Open", `:${name}`, name]);
  /** @type {[string, string, string][]} */
  const actions = Object.keys(ACTIONS).flatMap((action) => (ACTIONS[action] ? [["", action, action]] : []));
  fill(menu, ...groupedOptions([["", "", "Project"], ...actions, ...others]));
}

/** After a restart, a browser asks again before the page may read a folder. */
async function showWhereKept() {
  const zip = button("Download a zip", () => download().catch(tell), "link");
  /** @type {Record<string, ((options: object) => Promise<string>) | undefined>} */
  const handle = /** @type {never} */ (project.handle);
  if (!project.handle) {
    const where = hasStorage ? "in this browser only, and lost if its data is cleared" : "only while this tab is open";
    fill(kept, `“${project.name}” is kept ${where}. `, zip);
  } else if ((await handle.queryPermission?.(READ_WRITE)) === "granted") {
    fill(kept, `Your work is saved into the folder “${project.handle.name}” on this computer.`);
  } else {
    const allow = button("Allow it", () => void handle.requestPermission?.(READ_WRITE).then(() => location.reload()));
    fill(kept, `This page needs your leave to open the folder “${project.handle.name}” again. `, allow);
  }
}

/** A folder or a zip is a project. Anything else is left to the scenario. @param {DragEvent} event */
function drop(event) {
  const [entry, file] = [event.dataTransfer?.items[0]?.webkitGetAsEntry(), event.dataTransfer?.files[0]];
  if (!entry?.isDirectory && !/\.zip$/i.test(file?.name ?? "")) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  if (entry?.isDirectory) readDropped(entry).then((files) => bringIn(entry.name, files)).catch(tell);
  else if (file) bringInZip(file).catch(tell);
}

actOnChoice(menu, async (choice) => {
  try {
    await (choice.startsWith(":") ? switchTo(choice.slice(1)) : ACTIONS[choice]?.());
  } catch (error) {
    tell(error);
  }
});
picker.onchange = () => picker.files?.[0] && bringInZip(picker.files[0]).catch(tell).finally(() => (picker.value = ""));
window.addEventListener("drop", drop, true);
window.addEventListener("focus", showMenu);
find("a", "home").after(menu, picker);
find("button", "save").before(button("Share", () => share().catch(tell)));
document.body.append(kept);
if (project.failure) tell(project.failure);
await Promise.all([showMenu(), showWhereKept()]);
