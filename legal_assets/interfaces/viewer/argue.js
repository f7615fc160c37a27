// The third tab: an argument from case law, in which each claim opens the decision behind it.

import { post, postForFile, session } from "./api.js";
import { badge, secondHandBadge, warnings } from "./badges.js";
import { copyButton, toast } from "./clipboard.js";
import { button, byId, count, el, lazyDetails, onSubmit } from "./dom.js";
import { closeSource, sourceLink } from "./source.js";
import { typedDay } from "./time.js";

const CLAIMS = {
  dano_moral: "Dano moral",
  dano_material: "Dano material",
  dano_estetico: "Dano estético",
  inexistencia_de_debito: "Inexistência do débito",
};
const TREATMENTS = { seguiu: "Seguido", distinguiu: "Distinguido", divergiu: "Contrariado", citou: "Só citado" };
const STATUSES = { unchecked: ["warn", "Vigência não conferida"], revoked: ["bad", "Cancelado"], pending: ["warn", "Pendente"] };
const percent = (share) => `${Math.round(100 * share)}%`;
const reais = (sum) => sum.toLocaleString("pt-BR", { style: "currency", currency: "BRL" });
const decisions = (total) => count(total, "decisão", "decisões");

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
  const side = (stance) => chain.authorities.filter((one) => one.stance === stance).map(holding);
  const provisions = new Map(chain.argument_steps.flatMap((step) => step.provisions).map((one) => [one.node_id, one.label]));
  return [
    overview(chain),
    section("A favor", side("favoravel")),
    el("div.actions.provisions", [...provisions].map(([unit_id, label]) => sourceLink(label, { unit_id }))),
    section("Contra", side("contraria")),
    section("Sentenças com fatos parecidos", chain.outlook.map((one) => outlook(one, chain.lado))),
    section("Minuta", chain.draft ? [draft(chain.draft)] : []),
    section("Relacionados: leia antes de citar", chain.related.map(holding)),
    chain.second_hand_decisions.length > 0 && lazyDetails("Ementas de segunda mão", async () => cards(chain.second_hand_decisions)),
    chain.similar_cases.length > 0 && lazyDetails("Casos parecidos", async () => cards(chain.similar_cases)),
  ];
}

const section = (title, cards) => cards.length > 0 && [el("h2", title), cards];

function overview({ coverage, overall_strength: strength, minister_delta: delta }) {
  if (coverage.decisions === 0) return el("p.notice", coverage.notes.join("\n"));
  const courts = Object.entries(coverage.courts).map(([court, total]) => `${court}: ${total}`);
  const years = [...new Set([coverage.years[0], coverage.years.at(-1)])].join(" a ");
  return el(
    "div.card",
    strength !== null && el("h3", `Força do argumento no acervo: ${percent(strength)} `, el("meter", { value: strength, ariaHidden: "true" })),
    el("p", `Base: ${decisions(coverage.decisions)} sobre o assunto (${courts.join(", ")})${years && `, de ${years}`}.`),
    delta && el("p", delta.note),
    coverage.notes.map((note) => el("p.muted", note)),
  );
}

function holding(one) {
  const treated = ({ kind, decisions: total, example }) =>
    lazyDetails(`${TREATMENTS[kind]} em ${decisions(total)} do acervo`, async () => decision(example));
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
    award.median !== null &&
      el("p", `Por autor: mediana de ${reais(award.median)}; metade entre ${reais(award.p25)} e ${reais(award.p75)} (n = ${award.n}).`),
    lazyDetails(`Ver o que foi contado: ${count(rulings.length, "sentença", "sentenças")}`, async () => rulings.map(ruling)),
  );
}

function ruling({ citation, document_id, quote, granted, award }) {
  const result = granted ? badge("good", award === null ? "Acolhido" : reais(award)) : badge("bad", "Rejeitado");
  return el("div.decision", el("header", sourceLink(citation, { unit_id: document_id, passage: quote }), result), el("blockquote", quote));
}

function draft(text) {
  const download = async () => {
    const url = URL.createObjectURL(await postForFile("/v1/reasoning-chain/docx", { draft: text }));
    el("a", { href: url, download: "argumento.docx" }).click();
    URL.revokeObjectURL(url);
  };
  return el(
    "article.card",
    el("div.brief", { tabIndex: 0, role: "group", ariaLabel: "Minuta" }, text),
    el("div.actions", copyButton("Copiar a minuta", text), button("button", "Baixar em DOCX", () => download().catch((error) => toast(error.message)))),
  );
}

function decision({ citation, document_id, quote, verified, second_hand, warnings: told }) {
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
