// Builds target/ifsim.html: the page, the engine and the examples in one file. `node src/browser/build.js`

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
// The exact engine and the parsers go deep.
const FLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=4194304";

const root = fileURLToPath(new URL("../..", import.meta.url));
const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");
const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const data = (/** @type {string} */ type, /** @type {string | Buffer} */ content) =>
  `data:${type};base64,${Buffer.from(content).toString("base64")}`;

function engine() {
  const args = ["build", "--locked", "--package", "ifsim-browser", "--profile", "browser", "--target", TARGET];
  const env = { ...process.env, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: FLAGS };
  execFileSync("cargo", args, { cwd: root, env, stdio: "inherit" });
  const module = readFileSync(join(target, TARGET, "browser", "ifsim_browser.wasm"));
  // Node.js 20 knows only plain SIMD, as some browsers do.
  if (!WebAssembly.validate(module)) throw new Error("The engine has instructions that not every browser knows.");
  return data("application/gzip", gzipSync(module, { level: 9 }));
}

/** Modules go by their names alone, so those of `browser/page` take the place of any with the same name. */
function modules() {
  const paths = ["src/web/page", "src/browser/page"].flatMap((folder) =>
    readdirSync(join(root, folder)).map((name) => ({ name, folder })),
  );
  const scripts = paths.filter(({ name }) => name.endsWith(".js") && name !== "worker.js");
  const imports = scripts.map(({ name, folder }) => {
    const text = read(`${folder}/${name}`).replace(/^(import (?:[^"]* from )?)"\.[^"]*\/(\w+\.js)"/gm, '$1"ifsim/$2"');
    return [`ifsim/${name}`, data("text/javascript;charset=utf-8", text)];
  });
  return JSON.stringify({ imports: Object.fromEntries(imports) });
}

function examples() {
  const folder = join(root, "scenarios");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  const files = paths.filter((path) => statSync(path).isFile()).sort();
  return files.map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path, "utf8")]);
}

function page() {
  const html = read("src/web/page/index.html");
  const sheets = [...html.matchAll(/ *<link rel="stylesheet" href="(.*)">\n/g)];
  const style = sheets.map(([, name]) => read(name === "report.css" ? `src/report/${name}` : `src/web/page/${name}`));
  const [css, map, start] = [style.join("\n"), modules(), 'import "ifsim/main.js"; import "ifsim/projects.js";'];
  const policy = [
    "default-src 'none'",
    `script-src ${hash(map)} ${hash(start)} data: 'wasm-unsafe-eval'`,
    `style-src ${hash(css)}`,
    "worker-src blob:",
    "img-src data:",
    "connect-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const parts = { engine: engine(), worker: read("src/browser/page/worker.js"), examples: examples() };
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    `<style>${css}</style>`,
    `<script type="importmap">${map}</script>`,
    `<script type="application/json" id="parts">${JSON.stringify(parts).replaceAll("<", "\\u003c")}</script>`,
    `<script type="module">${start}</script>`,
  ];
  return sheets
    .reduce((rest, [line]) => rest.replace(line, ""), html)
    .replaceAll('"icon.svg"', `"${data("image/svg+xml", read("src/web/page/icon.svg"))}"`)
    .replace('<script type="module" src="main.js"></script>', () => head.join("\n"));
}

const file = join(target, "ifsim.html");
writeFileSync(file, page());
console.log(`${relative(".", file)} is ${(statSync(file).size / 1e6).toFixed(1)} MB.`);
