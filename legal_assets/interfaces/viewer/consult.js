// The first tab: an answer to a question, or the text of a reference.

import { get, post, session } from "./api.js";
import { badges, warnings } from "./badges.js";
import { copyButton } from "./clipboard.js";
import { byId, el, lazyDetails, onSubmit } from "./dom.js";
import { forBrief, GAP, paragraph, quotation, remarks } from "./quotes.js";
import { closeSource, sourceLink } from "./source.js";
import { readerLink } from "./tabs.js";
import { timelineOf, typedDay } from "./time.js";

const LONGEST_REFERENCE = 200;
const MOST_PARTS = 150;
const ASKS = /\?|^(o que|qual|quais|quan[dt]|como|quem|onde|por ?que)/i;

export function setUpConsult() {
  onSubmit(byId("consult-form"), byId("consult-result"), async (fields) => {
    closeSource();
    const question = fields.question.trim();
    if (!question) return el("p.notice", "Digite uma pergunta ou uma referência.");
    const tags = fields.tags.split(",").map((tag) => tag.trim()).filter(Boolean);
    const as_of = (session.day = typedDay());
    const scope = {
      as_of,
      project_id: fields.project.trim() || null,
      filters: { tags, setor: fields.setor.trim() || null, tema: fields.tema.trim() || null },
    };
    const include_external = "external" in fields;
    if (await isReference(question)) {
      return provisions(await get("/v1/provisions", { reference: question, project: scope.project_id, as_of }));
    }
    const params = { include_external, include_thumbnails: true, waveform_snippets: true };
    const reply = await post("/v1/query", { question, mode: fields.mode, params, ...scope });
    session.day = reply.as_of;
    const search = () => post("/v1/search", { query: question, k: 10, include_external, ...scope, as_of: reply.as_of });
    return [answer(reply), lazyDetails("Ver os trechos mais próximos no acervo", async () => hits(await search()))];
  });
}

/** Whether nothing but references was typed. Anything else is asked, and the answer resolves them too. */
async function isReference(text) {
  if (text.length > LONGEST_REFERENCE || ASKS.test(text)) return false;
  const { references } = await post("/v1/verify", { text });
  const rest = references.reduce((left, reference) => left.replace(reference.text, ""), text);
  return references.length > 0 && !/\p{L}{4}/u.test(rest);
}

function answer({ answer: text, claims, citations, nearest, notices, generated }) {
  if (claims.length === 0) return [el("p.notice", text), nearest.map(nearCard)];
  const sources = citations.map(({ label }, at) => `[${at + 1}] ${label}`);
  return [
    el("div.heading", el("h2", "Resposta"), copyButton("Copiar resposta", [text, "", ...sources].join("\n"))),
    warnings(notices),
    generated && el("p.muted", "Redigida por um modelo de linguagem a partir dos trechos citados. Confira-os."),
    claims.map((claim) => claimCard(claim, claim.citations.map((at) => citations[at]), generated)),
  ];
}

function nearCard(citation) {
  return el(
    "article.card",
    el("header", sourceLink(citation.label, citation), badges(citation)),
    el("p.muted", "Trecho próximo, que não responde claramente à pergunta."),
    el("blockquote", el("p", citation.quote)),
  );
}

function claimCard(claim, cited, generated) {
  const lines = claim.excerpts.map(({ passages, follows_gap }) => (follows_gap ? `${GAP} ` : "") + passages.join(` ${GAP} `));
  const labels = cited.map(({ label }) => label).join("; ");
  const quoted = claim.excerpts.length > 0 ? claim.excerpts.map(({ unit_id }) => unit_id) : undefined;
  const links = cited.map((citation) => sourceLink(citation.label, { ...citation, quoted }));
  const preview = (citation, at) => {
    const src = citation.thumbnail ?? citation.waveform;
    return src && el("img.preview", { src, alt: "Prévia do original", onclick: () => links[at].click() });
  };
  return el(
    "article.card",
    // The provisions of one article share their badges; a model's sentence may join unlike sources.
    generated ? cited.map((one, at) => el("header", links[at], badges(one))) : el("header", links, badges(cited[0])),
    generated && el("p", claim.text),
    claim.lead && el("p", el("strong", `“${claim.lead}”`)),
    !generated && lines.length === 0 && el("p", `Este texto ${claim.text.replace(`${labels}: `, "")}`),
    lines.length > 0 && el("blockquote", claim.excerpts.map(({ device_type }, at) => paragraph(device_type, lines[at]))),
    cited.map(preview),
    [...new Set(cited.map(({ note }) => note))].map((note) => note && el("p.muted", note)),
    warnings(claim.warnings),
    lines.length > 0 && el("div.actions", copyButton("Copiar citação", `“${lines.join("\n")}” (${labels})`)),
  );
}

function provisions({ chunks, message, suggestion }) {
  const groups = [];
  for (const chunk of chunks) {
    if (chunk.role === "part" && groups.length > 0) groups.at(-1).push(chunk);
    else if (chunk.role !== "context") groups.push([chunk]);
  }
  const meant = suggestion && el("p", "Veja ", sourceLink(suggestion.label, { unit_id: suggestion.target }));
  if (groups.length === 0) return [el("p.notice", message ?? "Essa referência não consta do acervo."), meant];
  return [message && warnings([message]), groups.map(([chunk, ...parts]) => chunkCard(chunk, parts))];
}

function hits({ hits: found }) {
  return found.length > 0 ? found.map((chunk) => chunkCard(chunk, [])) : el("p.notice", "Nenhum trecho.");
}

function chunkCard(chunk, parts) {
  const shown = parts.slice(0, MOST_PARTS);
  const left = parts.length - shown.length;
  return el(
    "article.card",
    el("header", sourceLink(chunk.citation.label, chunk.citation), badges(chunk.citation)),
    quotation(chunk, shown),
    left > 0 && (chunk.citation.kind === "act" ? readerLink("Continuar a leitura", parts[MOST_PARTS].chunk_id, session.day) : sourceLink("Continuar a leitura", { unit_id: chunk.document_id })),
    remarks(chunk, shown),
    timelineOf(chunk),
    left === 0 && el("div.actions", copyButton("Copiar citação", forBrief(chunk, parts))),
  );
}
