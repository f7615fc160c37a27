// The short marks beside a citation: whether it holds, whose text it is, and how it was read.

import { el } from "./dom.js";

const STATUSES = {
  in_force: ["good", "Em vigor", "Segundo a cópia e as demais normas do acervo."],
  revoked: ["bad", "Revogado"],
  vetoed: ["bad", "Vetado"],
  superseded: ["warn", "Redação anterior"],
  not_yet: ["warn", "Ainda não vigente"],
  unknown: ["warn", "Vigência a conferir", "O acervo não permite dizer."],
};
const MEDIA = {
  image: ["plain", "Digitalizado", "Lido por OCR: confira os números na imagem."],
  av: ["plain", "Gravação", "Transcrição: confira no áudio."],
};

export const badge = (tone, text, title = "") => el(`span.badge.${tone}`, { title }, text);
export const isVoid = (status) => ["revoked", "vetoed", "superseded", "not_yet"].includes(status);
export const statusBadge = (status) => status in STATUSES && badge(...STATUSES[status]);
export const secondHandBadge = () => badge("warn", "Segunda mão", "Transcrita por terceiros: confira no tribunal.");
export const warnings = (texts) => texts.map((text) => el("p.warning", text));

export function badges({ kind, status, note, type, second_hand, masked }) {
  // A memo or a decision is not "in force", and only an act quotes another.
  const isAct = kind === "act";
  return [
    (isAct || isVoid(status)) && statusBadge(status),
    note ? badge("other", "Texto de outra norma", note) : isAct && badge("plain", "Texto próprio"),
    kind === "decision" && badge("plain", "Jurisprudência"),
    type in MEDIA && badge(...MEDIA[type]),
    second_hand && secondHandBadge(),
    masked && badge("warn", "Dados mascarados"),
  ];
}
