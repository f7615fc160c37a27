// Calls to the server. A failure becomes an Error whose message a lawyer can read.

import { explain } from "./failures.js";

const TOKEN_KEY = "legal-assets.token";

export const session = {
  /** Of the results on the page, so that their sources open on the same day. */
  day: null,
  get token() {
    return sessionStorage.getItem(TOKEN_KEY);
  },
  set token(token) {
    if (token) sessionStorage.setItem(TOKEN_KEY, token);
    else sessionStorage.removeItem(TOKEN_KEY);
  },
};

/** Without what is empty. A list repeats its name. */
const given = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => [value].flat().filter(Boolean).map((one) => [name, one]));

async function call(path, { query = {}, body, token = session.token }) {
  const isJson = body && !(body instanceof FormData);
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(isJson && { "Content-Type": "application/json" }) };
  const reply = await fetch(`${path}?${new URLSearchParams(given(query))}`, {
    method: body ? "POST" : "GET",
    headers,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("Não foi possível falar com o servidor.");
  });
  if (reply.status === 401 && token && token === session.token) dispatchEvent(new Event("token-refused"));
  if (!reply.ok) throw Object.assign(new Error(await explain(reply)), { status: reply.status });
  return reply;
}

export const get = async (path, query, token) => (await call(path, { query, token })).json();
export const post = async (path, body) => (await call(path, { body })).json();

export async function download(path, body, name) {
  const url = URL.createObjectURL(await (await call(path, { body })).blob());
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of given(fields)) form.append(name, value);
  return form;
}

/** The token travels in a header, so a picture or a sound cannot be a plain `src`. */
export async function evidence(kind, { unit_id, project, also }, page) {
  const reply = await call(`/v1/evidence/${kind}`, { query: { unit_id, project, page, also: page && also, as_of: session.day } });
  const [, name] = reply.headers.get("Content-Disposition")?.match(/filename\*=utf-8''(.+)/) ?? [];
  return { blob: await reply.blob(), name: name && decodeURIComponent(name) };
}
