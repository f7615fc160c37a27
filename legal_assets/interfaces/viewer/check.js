// The second tab: every citation in a pasted or dropped brief, checked against the corpus.

import { download, formOf, post, session } from "./api.js";
import { badge, isVoid, secondHandBadge, statusBadge, warnings } from "./badges.js";
import { toast } from "./clipboard.js";
import { button, byId, el, fill, onSubmit, withStretches } from "./dom.js";
import { droppedFile, setDroppedFile } from "./drafts.js";
import { closeSource, sourceLink } from "./source.js";
import { typedDay } from "./time.js";

const form = byId("check-form");

export function setUpCheck() {
  onSubmit(form, byId("check-result"), async () => {
    closeSource();
    // Not the form's data, whose line breaks may be two characters each.
    const [text, file] = [byId("brief").value, droppedFile()];
    if (!file && !text.trim()) return el("p.notice", "Cole a peça ou escolha um arquivo.");
    const as_of = (session.day = typedDay());
    const checked = await (file ? post("/v1/verify/file", formOf({ file, as_of })) : post("/v1/verify", { text, as_of }));
    return findings({ text, notices: [], ...checked }, file ?? new File([text], "peca.txt"), as_of);
  });
  byId("brief-choose").addEventListener("click", () => byId("brief-file").click());
  byId("brief-file").addEventListener("change", ({ target }) => {
    take(target.files[0]);
    target.value = "";
  });
  // Anywhere on the page: a browser would otherwise leave it, to show the file.
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    byId("tab-conferir").click();
    take(event.dataTransfer.files[0]);
  });
  showFile();
}

function take(file) {
  setDroppedFile(file ?? null);
  showFile();
  if (file) form.requestSubmit();
}

/** What was typed waits behind the file. */
function showFile() {
  const file = droppedFile();
  byId("brief").hidden = Boolean(file);
  fill(byId("brief-name"), file && [el("b", file.name), button("button.quiet", "Tirar o arquivo", () => take(null))]);
}

function findings({ text, notices, references, legend }, file, as_of) {
  if (references.length === 0) return [warnings(notices), el("p.notice", "Não reconheci nenhuma citação de lei ou de julgado nesse texto.")];
  const order = Object.keys(legend);
  const entries = references.map((entry) => ({ ...entry, card: card(entry, legend) }));
  entries.sort((one, other) => order.indexOf(one.verdict) - order.indexOf(other.verdict));
  const list = el("div.stack");
  const tallies = [null, ...order].map((verdict) => {
    const cards = entries.filter((entry) => !verdict || entry.verdict === verdict).map((entry) => entry.card);
    const { tone, name, hint = "" } = legend[verdict] ?? { tone: "plain", name: "Todas" };
    const show = () => {
      for (const one of tallies) one.node.ariaPressed = String(one.show === show);
      fill(list, cards);
    };
    const node = button(`button.badge.${tone}`, `${name}: ${cards.length}`, show);
    return { node: Object.assign(node, { title: hint, hidden: cards.length === 0 }), show };
  });
  tallies[0].show();
  const save = (extension) => () => {
    const name = `${file.name.replace(/\.\w+$/, "")}-conferida.${extension}`;
    download(`/v1/verify/report.${extension}`, formOf({ file, as_of }), name).catch((error) => toast(error.message));
  };
  return [
    warnings(notices),
    el("div.card.brief", { tabIndex: 0, role: "group", ariaLabel: "A peça" }, el("p", marked(text, entries, legend, tallies[0].show))),
    el("div.actions", button("button", "Baixar a peça comentada (DOCX)", save("docx")), button("button", "Baixar o relatório (HTML)", save("html"))),
    el("h2", "Citações, das que mais pedem atenção"),
    el("div.actions", tallies.map(({ node }) => node)),
    list,
  ];
}

/** A citation that lists several provisions takes the colour of the worst, since the sort is stable. */
function marked(text, entries, legend, showAll) {
  const quoted = entries.flatMap(({ quotations, card }) => quotations.map((one) => ({ ...one, verdict: one.status, card })));
  const stretches = [...entries, ...quoted].sort((one, other) => one.start - other.start);
  return withStretches(text, stretches, (words, { verdict, card: target }) => {
    const onclick = (event) => {
      event.preventDefault();
      if (!target.isConnected) showAll();
      target.focus();
    };
    return el(`a.mark.${legend[verdict].tone}`, { href: "#/conferir", title: legend[verdict].name, onclick }, words);
  });
}

function card(entry, legend) {
  const badgeOf = (verdict) => badge(legend[verdict].tone, legend[verdict].name, legend[verdict].hint);
  const label = entry.label ?? entry.text;
  const isDeadLaw = entry.verdict === "void" && isVoid(entry.text_status) && ["act", "provision"].includes(entry.kind);
  return el(
    "article.card",
    { tabIndex: -1 },
    el(
      "header",
      entry.chunk_id ? sourceLink(label, { unit_id: entry.chunk_id }) : el("h3", label),
      isDeadLaw ? statusBadge(entry.text_status) : badgeOf(entry.verdict),
      entry.second_hand && secondHandBadge(),
    ),
    el("p.muted", `Na peça: “${entry.text}”. `, entry.warnings.length === 0 && legend[entry.verdict].hint),
    entry.quotations.map(({ text, status }) => el("blockquote", el("p", `“${text}”`, badgeOf(status)))),
    warnings(entry.warnings),
    entry.suggestion && el("p", "Veja ", sourceLink(entry.suggestion.label, { unit_id: entry.suggestion.target })),
  );
}
