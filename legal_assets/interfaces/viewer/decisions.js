// A decision with the passage for which it is shown.

import { badge, secondHandBadge, warnings } from "./badges.js";
import { copyButton } from "./clipboard.js";
import { el } from "./dom.js";
import { sourceLink } from "./source.js";

export function decision({ citation, document_id, quote, verified, second_hand, warnings: told }) {
  const checked = verified && badge("good", "Trecho conferido", "A decisão está no acervo e contém este trecho.");
  const reference = second_hand ? `${citation}; ementa de segunda mão` : citation;
  return el(
    "div.decision",
    el("header", sourceLink(citation, { unit_id: document_id, passage: quote }), checked, second_hand && secondHandBadge()),
    el("blockquote", quote),
    warnings(told),
    el("div.actions", copyButton("Copiar citação", `“${quote}” (${reference})`)),
  );
}
