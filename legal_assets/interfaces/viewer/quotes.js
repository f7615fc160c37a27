// Showing and copying the text of chunks, as `search` and `show` return them.

import { isVoid, statusBadge, warnings } from "./badges.js";
import { el } from "./dom.js";

export const GAP = "[…]";
const STYLED = ["inciso", "alinea", "item", "pena", "rubrica"];
const CHANGED_BY = { amended_by: "Alterações", repealed_by: "Revogação" };

export function paragraph(deviceType, ...content) {
  return el(STYLED.includes(deviceType) ? `p.${deviceType}` : "p", content);
}

/** A chunk under its lead-in, with the parts that hang from it. */
export function quotation(chunk, parts = []) {
  return el(
    isVoid(chunk.status) ? "blockquote.void" : "blockquote",
    chunk.lead_in.map(({ text }) => el("p.lead-in", text)),
    asPrinted(chunk, parts).map((part) => {
      const mark = isVoid(part.status) && part.status !== chunk.status && statusBadge(part.status);
      return paragraph(part.device_type, struckOut(part), mark);
    }),
  );
}

export function remarks(chunk, parts = []) {
  const changes = Object.entries(CHANGED_BY).map(([relation, title]) => {
    const labels = chunk.links.filter((link) => link.relation === relation).map((link) => link.label);
    return labels.length > 0 && el("p.muted", `${title}: ${labels.join("; ")}.`);
  });
  const told = new Set([chunk, ...parts].flatMap((one) => [...one.warnings, ...one.flags.flatMap(doubt)]));
  return [chunk.citation.note && el("p.muted", chunk.citation.note), changes, warnings([...told])];
}

/** For a brief: the live words between quotation marks, and the label, which says if they are void. */
export function forBrief(chunk, parts = []) {
  const words = (one) => (isVoid(one.status) ? one.text : stretches(one).map(([text, struck]) => (struck ? GAP : text)).join(""));
  const lines = [
    ...chunk.lead_in.map(({ text }) => `${text} ${GAP}`),
    ...asPrinted(chunk, parts).map((part) => (isVoid(part.status) && !isVoid(chunk.status) ? GAP : words(part))),
  ];
  return `“${lines.join("\n")}” (${chunk.citation.label})`;
}

/** A rubric hangs from its provision, and is printed above it. */
function asPrinted(chunk, parts) {
  const above = (part) => part.parent_id === chunk.chunk_id && part.start < chunk.start;
  return [...parts.filter(above), chunk, ...parts.filter((part) => !above(part))];
}

const struckOut = (chunk) => stretches(chunk).map(([text, struck]) => (struck ? el("del", text) : text));

function stretches({ text, struck }) {
  // The server counts code points, and JavaScript's strings do not.
  const letters = [...text];
  const cuts = [0, ...struck.flat(), letters.length];
  return cuts.slice(1).map((end, at) => [letters.slice(cuts[at], end).join(""), at % 2 === 1]);
}

function doubt(flag) {
  const [, number] = flag.match(/^doubtful_\w+: (.+)/) ?? [];
  return number ? [`Leitura duvidosa de ${number}: confira no original.`] : [];
}
