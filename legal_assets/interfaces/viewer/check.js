// The second tab: every citation in a pasted brief, checked against the corpus.

import { post, session } from "./api.js";
import { badge, isVoid, secondHandBadge, statusBadge, warnings } from "./badges.js";
import { byId, el, onSubmit } from "./dom.js";
import { closeSource, sourceLink } from "./source.js";
import { typedDay } from "./time.js";

// Those that most need a look come first.
const VERDICTS = {
  not_found: { tone: "bad", name: "Não existe", hint: "A norma está no acervo e não tem esse dispositivo." },
  mismatch: { tone: "bad", name: "Dado divergente", hint: "Existe, mas um dado da citação não confere." },
  different: { tone: "bad", name: "Texto diferente", hint: "As palavras citadas não são as do acervo." },
  void: { tone: "bad", name: "Não vale", hint: "Existe, mas foi revogado ou vetado, ou ainda não vigorava." },
  ambiguous: { tone: "warn", name: "Ambígua", hint: "Pode ser mais de uma norma ou decisão." },
  not_checked: { tone: "warn", name: "Texto não conferido", hint: "Não foi possível conferir as palavras citadas." },
  warned: { tone: "warn", name: "Com ressalva", hint: "Existe, com um aviso que convém ler." },
  not_covered: { tone: "plain", name: "Fora do acervo", hint: "O acervo não permite confirmar nem negar." },
  found: { tone: "good", name: "Localizada", hint: "Existe no acervo. Nenhum texto citado foi conferido." },
  confirmed: { tone: "good", name: "Texto conferido", hint: "Existe, e as palavras citadas são as do acervo." },
};
const ORDER = Object.keys(VERDICTS);

export function setUpCheck() {
  onSubmit(byId("check-form"), byId("check-result"), async () => {
    closeSource();
    // Not the form's data, whose line breaks may be two characters each.
    const text = byId("brief").value;
    session.day = typedDay();
    const { references } = await post("/v1/verify", { text, as_of: session.day });
    if (references.length === 0) return el("p.notice", "Não reconheci nenhuma citação de lei ou de julgado nesse texto.");
    const entries = references.map((reference) => ({ ...reference, verdict: verdictOf(reference) }));
    entries.sort((one, other) => ORDER.indexOf(one.verdict) - ORDER.indexOf(other.verdict));
    for (const entry of entries) entry.card = card(entry);
    return [
      el("div.actions", ORDER.map((verdict) => tally(entries, verdict))),
      el("div.card.brief", el("p", marked(text, entries))),
      el("h2", "Citações, das que mais pedem atenção"),
      entries.map((entry) => entry.card),
    ];
  });
}

function verdictOf({ status, text_status, quotations, warnings: told }) {
  if (status !== "found") return status;
  const has = (wanted) => quotations.some((quotation) => quotation.status === wanted);
  if (has("different")) return "different";
  if (isVoid(text_status)) return "void";
  if (has("not_checked")) return "not_checked";
  if (told.length > 0) return "warned";
  return has("confirmed") ? "confirmed" : "found";
}

function tally(entries, verdict) {
  const { tone, name, hint } = VERDICTS[verdict];
  const total = entries.filter((entry) => entry.verdict === verdict).length;
  return total > 0 && badge(tone, `${name}: ${total}`, hint);
}

/** A citation that lists several provisions takes the colour of the worst, since the sort is stable. */
function marked(text, entries) {
  const letters = [...text];
  const pieces = [];
  let position = 0;
  const quoted = entries.flatMap(({ quotations, card }) => quotations.map((one) => ({ ...one, verdict: one.status, card })));
  const stretches = [...entries, ...quoted].sort((one, other) => one.start - other.start);
  for (const { start, end, verdict, card: target } of stretches) {
    if (start < position) continue;
    const { tone, name } = VERDICTS[verdict];
    const onclick = (event) => {
      event.preventDefault();
      target.focus();
    };
    pieces.push(letters.slice(position, start).join(""));
    pieces.push(el(`a.mark.${tone}`, { href: "#/conferir", title: name, onclick }, letters.slice(start, end).join("")));
    position = end;
  }
  return [pieces, letters.slice(position).join("")];
}

function quotationBadge(status) {
  const { tone, name, hint } = VERDICTS[status];
  return badge(tone, name, hint);
}

function card(entry) {
  const { tone, name, hint } = VERDICTS[entry.verdict];
  const label = entry.label ?? entry.text;
  return el(
    "article.card",
    { tabIndex: -1 },
    el(
      "header",
      entry.chunk_id ? sourceLink(label, { unit_id: entry.chunk_id }) : el("h3", label),
      entry.verdict === "void" ? statusBadge(entry.text_status) : badge(tone, name, hint),
      entry.second_hand && secondHandBadge(),
    ),
    el("p.muted", `Na peça: “${entry.text}”. `, entry.warnings.length === 0 && hint),
    entry.quotations.map(({ text, status }) => el("blockquote", el("p", `“${text}”`, quotationBadge(status)))),
    warnings(entry.warnings),
  );
}
