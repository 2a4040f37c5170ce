// The secret in the address that `ifsim serve` prints. The browser keeps it, so that no bookmark or link needs it.

const url = new URL(location.href);
const given = url.searchParams.get("token");
if (given) {
  localStorage.setItem("ifsim.token", given);
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
}

/** @param {string} path Of the server's. */
export function withToken(path) {
  return `${path}?token=${localStorage.getItem("ifsim.token") ?? ""}`;
}
