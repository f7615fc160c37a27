// Calls to the server. A failure becomes an Error whose message a lawyer can read.

const TOKEN_KEY = "legal-assets.token";
const FAILURES = {
  401: "O token não foi aceito. Use “Sair” ou “Entrar” para trocá-lo.",
  403: "Seu acesso não permite ver isso.",
  413: "O texto passa do tamanho que o servidor aceita.",
  429: "Muitas consultas seguidas. Espere um minuto.",
  503: "O índice está fora do ar. Tente de novo em instantes.",
};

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

async function call(path, { query = {}, body, token = session.token }) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(body && { "Content-Type": "application/json" }) };
  const reply = await fetch(`${path}?${given}`, {
    method: body ? "POST" : "GET",
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("Não foi possível falar com o servidor.");
  });
  if (!reply.ok) throw Object.assign(new Error(await explain(reply)), { status: reply.status });
  return reply;
}

async function explain(reply) {
  if (reply.status in FAILURES) return FAILURES[reply.status];
  if (reply.status >= 500) return `O servidor falhou (erro ${reply.status}).`;
  const { detail = "" } = await reply.json().catch(() => ({}));
  const causes = Array.isArray(detail) ? detail.map(({ loc, msg }) => `${loc.at(-1)}: ${msg}`).join("; ") : detail;
  // An unknown judge's name comes back with suggestions.
  if (reply.status === 404) return `Não encontrado no acervo (${causes})`;
  return `O pedido não foi aceito (${causes})`;
}

export const get = async (path, query, token) => (await call(path, { query, token })).json();
export const post = async (path, body) => (await call(path, { body })).json();
export const postForFile = async (path, body) => (await call(path, { body })).blob();

/** The token travels in a header, so a picture or a sound cannot be a plain `src`. */
export async function evidence(kind, { unit_id, project }, page) {
  const reply = await call(`/v1/evidence/${kind}`, { query: { unit_id, project, page, as_of: session.day } });
  const [, name] = reply.headers.get("Content-Disposition")?.match(/filename\*=utf-8''(.+)/) ?? [];
  return { blob: await reply.blob(), name: name && decodeURIComponent(name) };
}
