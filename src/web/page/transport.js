// How the page's requests get to `ifsim serve`. `ifsim.html` has a transport of its own.

import { Refusal, ownNotice } from "./refusal.js";

/** A longer address could pass the server's limit, so it goes behind a `#`, which is not sent. */
const LONGEST_QUERY = 30_000;

// The browser keeps the secret in the address that `ifsim serve` prints, so that no bookmark or link needs it.
const url = new URL(location.href);
const given = url.searchParams.get("token");
if (given) {
  localStorage.setItem("ifsim.token", given);
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
}

/** What starts the part of the address that holds the session. @param {string} query */
export function mark(query) {
  return query.length > LONGEST_QUERY ? "#" : "?";
}

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
export async function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(withToken(`api/${route}`), { method: "POST", headers, body, signal });
  if (!response.ok) throw new Refusal(await response.json().catch(() => [ownNotice(response.statusText, "")]));
  return response;
}

/** Makes a link fetch one of an answer's files. @param {HTMLAnchorElement} anchor @param {string} url */
export function offer(anchor, url) {
  return Object.assign(anchor, { href: withToken(url) });
}

/** @param {string} path */
function withToken(path) {
  return `${path}?token=${localStorage.getItem("ifsim.token") ?? ""}`;
}
