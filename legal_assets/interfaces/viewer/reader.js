// The reader: the list of documents, and an act from end to end. Each provision has its own address.

import { get, session } from "./api.js";
import { badge, isVoid, statusBadge, warnings } from "./badges.js";
import { copyButton } from "./clipboard.js";
import { decision } from "./decisions.js";
import { button, byId, count, el, failure, fill, lazyDetails, paged, withStretches } from "./dom.js";
import { closeSource, sourceLink } from "./source.js";
import { addressOf, readerLink } from "./tabs.js";
import { typedDay } from "./time.js";

const DIVISIONS = ["parte", "livro", "titulo", "subtitulo", "capitulo", "secao", "subsecao"];
const HEADINGS = ["anexo", "adct", ...DIVISIONS];
const KINDS = { act: "Norma", decision: "Jurisprudência", recording: "Gravação", text: "Texto", passage: "Trecho" };
const result = byId("read-result");
// The act on the page, its day, and its provisions' elements.
let shown = null;
let latest = 0;

export function setUpReader() {
  byId("read-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const address = addressOf(byId("act").value.trim() || shown?.act.document_id || "", typedDay());
    if (location.hash === address) dispatchEvent(new Event("hashchange"));
    else location.hash = address;
  });
}

/** `reference` is an id or whatever was typed. With none, the documents are listed. */
export async function read(reference, day) {
  const turn = ++latest;
  const [id, ...span] = reference.split("#");
  session.day = day;
  if (reference) byId("as-of").value = day ?? "";
  if (shown?.act.document_id === id && shown.day === day) return goTo(span.join("#"));
  shown = null;
  fill(result, el("p.working", "Abrindo…")).ariaBusy = "true";
  const act = reference && (await get("/v1/act", { reference, as_of: day }).catch((error) => error));
  const content = act instanceof Error ? failure(act) : !act && (await documents().catch(failure));
  if (turn !== latest) return;
  if (!content) shown = { act, day, nodes: new Map() };
  fill(result, content || wholeAct(shown)).ariaBusy = "false";
  if (content) return;
  byId("act").value = "";
  if (!byId("ler").hidden) history.replaceState(null, "", addressOf([act.document_id, act.focus].filter(Boolean).join("#"), day));
  goTo(act.focus);
}

async function documents() {
  const load = async (offset) => {
    const { total, documents: page } = await get("/v1/documents", { offset });
    const row = ({ document_id, project, kind, title }) =>
      el("p.listed", kind === "act" ? readerLink(title, document_id, typedDay()) : sourceLink(title, { unit_id: document_id, project }), el("span.muted", KINDS[kind]));
    return { total, items: page.map(row) };
  };
  return paged(load, (total) => el("h2", count(total, "documento", "documentos")));
}

function goTo(span) {
  result.querySelector(".current")?.classList.remove("current");
  const inside = () => span && [...shown.nodes].find(([id]) => id.startsWith(`${span}#`))?.[1];
  const node = shown.nodes.get(span) ?? inside() ?? (span && shown.nodes.get(span.match(/^.*?ART-[^#]*/)?.[0]));
  if (!node) return scrollTo(0, 0);
  node.classList.add("current");
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "center" });
}

function wholeAct({ act, day, nodes }) {
  const link = (label, span) => readerLink(label, `${act.document_id}#${span}`, day);
  const headings = act.provisions.filter((one) => HEADINGS.includes(one.device_type) && !one.quoted);
  const articles = () => act.provisions.filter((one) => one.device_type === "caput" && !one.quoted);
  const depth = ({ span_id }) => Math.min(span_id.split("#").length, 4);
  const contents = async () => [
    el("nav.contents", { ariaLabel: "Sumário" }, headings.map((one) => el(`p.depth${depth(one)}`, link(one.text, one.span_id)))),
    el("p.actions", articles().map((one) => link(one.label.match(/art\. \S+|artigo único/)?.[0] ?? one.label, one.span_id))),
  ];
  for (const one of act.provisions) if (!nodes.has(one.span_id)) nodes.set(one.span_id, provision(one, act, day));
  const summary = lazyDetails("Sumário", contents);
  const toSummary = () => {
    summary.open = true;
    scrollTo(0, 0);
  };
  return [
    el("div.heading.running", el("h3.title", act.title), button("button.quiet", "Ir para…", toSummary), readerLink("Acervo", "")),
    el("p.muted", `Como vigorava ${day ? `em ${day}` : "hoje"}, segundo o acervo. O que não traz marca está em vigor.`),
    act.message && warnings([act.message]),
    summary,
    el("div.card.act", [...nodes.values()]),
  ];
}

function provision(one, act, day) {
  const target = `${act.document_id}#${one.span_id}`;
  const words = withStretches(one.text, one.references, (text, link) => readerLink(text, link.target, day));
  const tag = HEADINGS.includes(one.device_type) || one.device_type === "epigrafe" ? "h4" : "p";
  const tools = el("div.actions");
  const more = button("button.quiet.more", "⋯", () => {
    closeSource();
    more.ariaExpanded = String(!tools.hasChildNodes());
    fill(tools, !tools.hasChildNodes() && [
      sourceLink(one.label, { unit_id: one.chunk_id }),
      copyButton("Copiar endereço", location.origin + location.pathname + addressOf(target, day)),
      copyButton("Copiar citação", `“${one.text}” (${one.label})`),
    ]);
  });
  Object.assign(more, { title: "Fonte, endereço e citação", ariaLabel: `Opções de ${one.label}`, ariaExpanded: "false" });
  const citing = async (offset) => {
    const { total, decisions } = await get("/v1/citing-decisions", { article: target, offset, as_of: day });
    return { total, items: decisions.map(decision) };
  };
  return el(
    `div.provision.${one.device_type}${one.quoted ? ".quoted" : ""}${isVoid(one.status) ? ".void" : ""}`,
    { tabIndex: -1 },
    el(tag, words, one.status !== "in_force" && statusBadge(one.status), one.quoted && badge("other", "Texto de outra norma")),
    more,
    one.origin && (!one.quoted || one.device_type === "caput") && el("p.muted", one.origin),
    warnings(one.warnings),
    one.cited_by.length > 0 &&
      lazyDetails(`Citado por ${count(one.cited_by.length, "dispositivo", "dispositivos")}`, async () =>
        one.cited_by.map((citer) => el("p.listed", readerLink(citer.label, citer.target, day)))),
    one.decisions > 0 && lazyDetails(`Citado em ${count(one.decisions, "decisão", "decisões")}`, () => paged(citing)),
    tools,
  );
}
