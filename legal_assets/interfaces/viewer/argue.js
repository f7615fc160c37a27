// The third tab: an argument from case law, in which each claim opens the decision behind it.

import { download, post, session } from "./api.js";
import { badge } from "./badges.js";
import { copyButton, toast } from "./clipboard.js";
import { decision } from "./decisions.js";
import { button, byId, el, lazyDetails, onSubmit } from "./dom.js";
import { closeSource, sourceLink } from "./source.js";
import { typedDay } from "./time.js";

const CLAIMS = {
  dano_moral: "Dano moral",
  dano_material: "Dano material",
  dano_estetico: "Dano estético",
  inexistencia_de_debito: "Inexistência do débito",
};
const TREATMENTS = {
  seguiu: "Decisões que o seguiram",
  distinguiu: "Decisões que o distinguiram",
  divergiu: "Decisões que o contrariaram",
  citou: "Decisões que só o citaram",
};
const STATUSES = { unchecked: ["warn", "Vigência não conferida"], revoked: ["bad", "Cancelado"], pending: ["warn", "Pendente"] };
const percent = (share) => `${Math.round(100 * share)}%`;
const reais = (sum) => sum.toLocaleString("pt-BR", { style: "currency", currency: "BRL" });

export function setUpArgue() {
  onSubmit(byId("argue-form"), byId("argue-result"), async ({ fatos, pergunta, lado, excluir, ...narrowing }) => {
    closeSource();
    const given = Object.fromEntries(Object.entries(narrowing).filter(([, value]) => value.trim()));
    const excluded = excluir.split(/[\s,;]+/).filter(Boolean);
    const as_of = (session.day = typedDay());
    return argument(await post("/v1/reasoning-chain", { fatos, pergunta, lado, excluir: excluded, as_of, ...given }));
  });
}

function argument(chain) {
  const cards = (list) => list.map((one) => el("article.card", decision(one)));
  const side = (stance) => chain.authorities.filter((one) => one.stance === stance).map((one) => holding(one, chain.counted));
  const provisions = new Map(chain.argument_steps.flatMap((step) => step.provisions).map((one) => [one.node_id, one.label]));
  return [
    overview(chain),
    section("A favor", side("favoravel")),
    el("div.actions.provisions", [...provisions].map(([unit_id, label]) => sourceLink(label, { unit_id }))),
    section("Contra", side("contraria")),
    section("Sentenças com fatos parecidos", chain.outlook.map((one) => outlook(one, chain.lado))),
    section("Minuta", chain.draft ? [draft(chain.draft)] : []),
    section("Relacionados: leia antes de citar", chain.related.map((one) => holding(one, chain.counted))),
    chain.second_hand_decisions.length > 0 && lazyDetails("Ementas de segunda mão", async () => cards(chain.second_hand_decisions)),
    chain.similar_cases.length > 0 && lazyDetails("Casos parecidos", async () => cards(chain.similar_cases)),
  ];
}

const section = (title, cards) => cards.length > 0 && [el("h2", title), cards];

/** A count that opens its list. It is the list's own length, so the two cannot differ. */
const counted = (title, items, render) =>
  items.length > 0 && lazyDetails(`${title}: ${items.length.toLocaleString("pt-BR")}`, async () => items.map(render));
const listed = ({ citation, document_id }) => el("p.listed", sourceLink(citation, { unit_id: document_id }));

function overview({ coverage, overall_strength: strength, minister_delta: delta, counted: lists }) {
  if (coverage.decisions === 0) return el("p.notice", coverage.notes.join("\n"));
  const years = [...new Set([coverage.years[0], coverage.years.at(-1)])].join(" a ");
  const courts = Object.keys(coverage.courts);
  const wins = (whose, list) => [
    counted(`Decisões de mérito ${whose}`, list, listed),
    counted(`Vitórias do autor ${whose}`, list.filter((one) => one.claimant_won), listed),
  ];
  return el(
    "div.card",
    strength !== null && el("h3", `Força do argumento no acervo: ${percent(strength)} `, el("meter", { value: strength, ariaHidden: "true" })),
    delta && el("p", delta.note),
    el(
      "div.counts",
      counted(`Decisões sobre o assunto${years && ` (${years})`}`, lists.coverage, listed),
      courts.length > 1 && courts.map((court) => counted(court, lists.coverage.filter((one) => one.tribunal === court), listed)),
      counted("Sentenças de mérito com fatos parecidos", lists.rulings, listed),
      delta && [wins("desse julgador", lists.minister), wins("no conjunto", lists.overall)],
    ),
    coverage.notes.map((note) => el("p.muted", note)),
  );
}

function holding(one, lists) {
  const treated = ({ kind, example }) =>
    counted(TREATMENTS[kind], lists[`${one.document_id}#${kind}`], (by) => (by.document_id === example.document_id ? decision(example) : listed(by)));
  return el(
    "article.card",
    el("header", el("h3", one.reason ?? one.binding), one.status in STATUSES && badge(...STATUSES[one.status])),
    decision(one),
    one.treatment?.map(treated),
  );
}

function outlook({ pedido, note, success_rate: rate, interval, award, rulings }, lado) {
  const party = lado === "autor" ? "do autor" : "do réu";
  return el(
    "article.card",
    el("h3", CLAIMS[pedido]),
    el("p", note, rate !== null && ` Êxito ${party}: ${percent(rate)} (intervalo de 95%: ${interval.map(percent).join(" a ")}).`),
    award.median !== null && el("p", `Por autor: mediana de ${reais(award.median)}; metade entre ${reais(award.p25)} e ${reais(award.p75)}.`),
    el(
      "div.counts",
      counted("Sentenças contadas", rulings, ruling),
      counted("Acolheram o pedido", rulings.filter((one) => one.granted), ruling),
      counted("Fixaram um valor", rulings.filter((one) => one.award !== null), ruling),
    ),
  );
}

function ruling({ citation, document_id, quote, granted, award }) {
  const result = granted ? badge("good", award === null ? "Acolhido" : reais(award)) : badge("bad", "Rejeitado");
  return el("div.decision", el("header", sourceLink(citation, { unit_id: document_id, passage: quote }), result), el("blockquote", quote));
}

function draft(text) {
  const save = () => download("/v1/reasoning-chain/docx", { draft: text }, "argumento.docx").catch((error) => toast(error.message));
  return el(
    "article.card",
    el("div.brief", { tabIndex: 0, role: "group", ariaLabel: "Minuta" }, text),
    el("div.actions", copyButton("Copiar a minuta", text), button("button", "Baixar em DOCX", save)),
  );
}
