// The panel that shows a citation's source: beside the results on a wide screen, over them on a narrow one.

import { get, session } from "./api.js";
import { badges } from "./badges.js";
import { copyButton } from "./clipboard.js";
import { button, byId, el, failure, fill } from "./dom.js";
import { downloadButton, original, releaseMedia } from "./media.js";
import { forBrief, quotation, remarks } from "./quotes.js";
import { readerLink } from "./tabs.js";
import { timelineOf } from "./time.js";

const MOST_HIGHLIGHTED = 150;
const panel = byId("source");
const wide = matchMedia("(min-width: 64rem)");
let opener;

export function setUpSource() {
  const closeAndReturn = () => {
    const origin = opener;
    closeSource();
    origin?.focus();
  };
  byId("source-close").addEventListener("click", closeAndReturn);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !panel.open || byId("access").open) return;
    event.preventDefault();
    closeAndReturn();
  });
  panel.addEventListener("cancel", closeAndReturn);
  wide.addEventListener("change", closeSource);
}

export function closeSource() {
  opener?.classList.remove("opened");
  opener = null;
  fill(byId("source-body"));
  releaseMedia();
  panel.close();
}

/**
 * A citation's label, which opens it. `place` has its `unit_id` and, where known, its `project`.
 * For a whole decision, `passage` gives the words to point at. `quoted` names the units that an answer quotes.
 */
export function sourceLink(label, place) {
  const link = button("button.link", label, (origin) => openSource(origin, label, place));
  link.ariaHasPopup = "dialog";
  return link;
}

async function openSource(origin, label, { unit_id, project, passage, quoted }) {
  closeSource();
  opener = origin;
  origin.classList.add("opened");
  byId("source-title").textContent = label;
  const body = fill(byId("source-body"), el("p.working", "Abrindo a fonte…"));
  if (wide.matches) panel.show();
  else panel.showModal();
  byId("source-title").focus({ preventScroll: true });
  const shown = await get("/v1/provisions", { reference: unit_id, project, as_of: session.day }).catch((error) => error);
  if (opener !== origin) return;
  fill(body, shown instanceof Error ? failure(shown) : describe(shown, passage, quoted));
  if (passage) highlight(body, passage);
}

function describe({ chunks, message }, passage, quoted) {
  if (chunks.length === 0) return el("p.notice", message ?? "Este texto não consta do acervo.");
  const [chunk] = chunks;
  const parts = chunks.filter(({ role }) => role === "part");
  const { citation } = (passage && chunks.find(({ text }) => text.includes(passage.slice(0, 60)))) || chunk;
  const printed = [...chunk.lead_in, ...parts].map(({ chunk_id }) => chunk_id);
  // A whole document is not a highlight.
  const also = (quoted ?? (chunk.article ? printed : [])).slice(0, MOST_HIGHLIGHTED);
  const place = chunk.article ? chunk.chunk_id : chunk.document_id;
  return [
    el("div.actions", badges(citation)),
    el(
      "div.actions",
      !passage && copyButton("Copiar citação", forBrief(chunk, parts)),
      copyButton("Copiar referência", citation.label),
      !chunk.masked && downloadButton(citation),
      citation.kind === "act" && readerLink("Ler na norma", place, session.day),
    ),
    !chunk.masked && original({ ...citation, also }),
    el("p.muted", [...new Set([chunk.section, chunk.heading])].filter(Boolean).join(" · ")),
    quotation(chunk, parts),
    remarks(chunk),
    timelineOf(chunk),
    el("p.muted", `Arquivo ${chunk.copy.source}, lido em ${new Date(chunk.copy.read_at).toLocaleDateString("pt-BR")}.`),
  ];
}

function highlight(body, passage) {
  const holder = [...body.querySelectorAll("blockquote p")].find((one) => one.textContent.includes(passage));
  if (!holder) return;
  const [before, ...after] = holder.textContent.split(passage);
  const mark = el("mark", passage);
  fill(holder, before, mark, after.join(passage));
  if (!body.querySelector("figure")) panel.scrollTop = mark.offsetTop - panel.clientHeight / 3;
}
