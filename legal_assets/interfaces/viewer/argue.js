// The third tab: an argument from case law, in which each claim opens the decision behind it.

import { post } from "./api.js";
import { badge, secondHandBadge, warnings } from "./badges.js";
import { copyButton } from "./clipboard.js";
import { byId, count, el, lazyDetails, onSubmit } from "./dom.js";
import { closeSource, sourceLink } from "./source.js";

const TRENDS = { growing: "Tendência de alta", stable: "Tendência estável", declining: "Tendência de queda" };
const percent = (share) => `${Math.round(100 * share)}%`;
const decisions = (total) => count(total, "decisão", "decisões");

export function setUpArgue() {
  onSubmit(byId("argue-form"), byId("argue-result"), async ({ fatos, pergunta, ministro, turma }) => {
    closeSource();
    const bench = { ministro: ministro.trim() || null, turma: turma.trim() || null };
    return argument(await post("/v1/reasoning-chain", { fatos, pergunta, ...bench }), bench);
  });
}

function argument(chain, bench) {
  const trends = new Map(chain.temporal_strength.map((trend) => [trend.criterion_id, trend]));
  const cards = (list) => list.map((one) => el("article.card", decision(one)));
  return [
    overview(chain),
    section("A favor", chain.argument_steps.map((one, at) => step(one, at, trends.get(one.criterion_id), bench))),
    section("Contra", chain.counter_arguments.map(counterArgument)),
    section("Decisão a citar primeiro", cards([chain.anchor_decision].filter(Boolean))),
    section("Ementas de segunda mão", cards(chain.second_hand_decisions)),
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

function step(one, position, trend, bench) {
  const counted = async () => {
    const reply = await post("/v1/jurisprudence/counted-decisions", { criterion: one.criterion_id, ...bench });
    return reply.decisions.map(decision);
  };
  return el(
    "article.card",
    el("header", el("h3", `${position + 1}. ${one.criterion}`), TRENDS[trend?.trend] && badge("plain", TRENDS[trend.trend], trend.note)),
    one.fact && el("p.muted", `Fato: ${one.fact}`),
    el("p", rate(one)),
    el("div.actions.provisions", one.provisions.map(({ label, node_id }) => sourceLink(label, { unit_id: node_id }))),
    sources(one.supporting_decisions),
    one.n > 0 && lazyDetails(`Ver o que foi contado: ${decisions(one.n)}`, counted),
  );
}

function rate({ success_rate, wins, n, interval }) {
  if (success_rate === null) return `Com ${decisions(n)} de mérito, a base é pequena para uma taxa.`;
  const range = interval.map(percent).join(" a ");
  return `O autor venceu em ${wins} de ${decisions(n)} de mérito: ${percent(success_rate)} (intervalo de 95%: ${range}).`;
}

function counterArgument(one) {
  return el(
    "article.card",
    el("header", el("h3", one.criterion), one.higher_court && badge("warn", "Instância superior")),
    one.n > 0 && el("p", `O autor venceu em ${one.claimant_wins} de ${decisions(one.n)} sobre esse ponto.`),
    one.dissenting_ministers.length > 0 && el("p.muted", `Divergem: ${one.dissenting_ministers.join(", ")}.`),
    sources(one.decisions),
  );
}

function sources([first, ...others]) {
  const more = others.length > 0 && lazyDetails(`Mais ${decisions(others.length)}`, async () => others.map(decision));
  return [first && decision(first), more];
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
