// The day on which the law is read, and a provision's wordings through time.

import { get } from "./api.js";
import { statusBadge, warnings } from "./badges.js";
import { byId, el, lazyDetails } from "./dom.js";

const MARKS = { kept: "span", added: "ins", removed: "del" };

/** As typed: the server reads it, and says when it is no day. */
export const typedDay = () => byId("as-of").value.trim() || null;

export function setUpDay() {
  byId("as-of").addEventListener("keydown", (event) => {
    if (event.key === "Enter") document.querySelector("[role=tabpanel]:not([hidden]) form").requestSubmit();
  });
}

export function timelineOf({ chunk_id, project, article, citation }) {
  if (citation.kind !== "act" || !article) return null;
  return lazyDetails("Linha do tempo", async () => {
    const { wordings } = await get("/v1/timeline", { reference: chunk_id, project });
    return el("ol.timeline", wordings.map(wording));
  });
}

function wording({ text, status, valid_from, valid_to, by_label, words, warnings: told }) {
  const days = [valid_from && `de ${written(valid_from)}`, valid_to && `até ${written(valid_to)}`].filter(Boolean);
  const source = by_label ?? (text ? "Texto original" : "Redação que o acervo não tem");
  return el(
    "li",
    el("header", el("b", source), el("span.muted", days.join(" ") || "sem data certa"), statusBadge(status)),
    text && el("blockquote", el("p", words.map((one) => [el(MARKS[one.change], one.text), " "]))),
    warnings(told),
  );
}

const written = (iso) => iso.split("-").reverse().join("/");
