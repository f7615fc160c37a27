// Building the page. Strings only ever become text nodes, so a document cannot inject markup.

export const byId = (id) => document.getElementById(id);

/** `el("p.muted", {title: "…"}, "text", node, [more])`. Null, false and empty children are skipped. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function button(selector, text, action) {
  return el(selector, { type: "button", onclick: (event) => action(event.currentTarget) }, text);
}

export const failure = (error) => el("p.notice.error", { role: "alert" }, error.message);

export function count(number, one, many) {
  return `${number.toLocaleString("pt-BR")} ${number === 1 ? one : many}`;
}

/** A <details> whose content is fetched when it is first opened. */
export function lazyDetails(title, load) {
  const body = el("div.stack", el("p.working", "Carregando…"));
  const details = el("details", el("summary", title), body);
  details.addEventListener("toggle", async () => fill(body, await load().catch(failure)), { once: true });
  return details;
}

/** On submit, shows in `result` what `respond(fields)` gives. A slow reply never replaces a later one. */
export function onSubmit(form, result, respond) {
  let latest = 0;
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++latest;
    if (result.ariaBusy !== "true") result.prepend(el("p.working", "Consultando o acervo…"));
    result.ariaBusy = "true";
    byId("announcer").textContent = "";
    const content = await respond(Object.fromEntries(new FormData(form))).catch(failure);
    if (turn !== latest) return;
    fill(result, content).ariaBusy = "false";
    byId("announcer").textContent = "Resultado pronto.";
  });
}

/** The text, with `make(words, stretch)` for each stretch. They are in order, and one inside another is skipped. */
export function withStretches(text, stretches, make) {
  // The server counts code points, and JavaScript's strings do not.
  const letters = [...text];
  const pieces = [];
  let position = 0;
  for (const stretch of stretches) {
    if (stretch.start < position) continue;
    pieces.push(letters.slice(position, stretch.start).join(""), make(letters.slice(stretch.start, stretch.end).join(""), stretch));
    position = stretch.end;
  }
  return [pieces, letters.slice(position).join("")];
}

/** A list that grows on request. `load(offset)` gives `{total, items}`, and `heading(total)` what goes above. */
export async function paged(load, heading) {
  const list = el("div.stack");
  const more = button("button", "Mostrar mais", () => grow().catch((error) => more.replaceWith(failure(error))));
  async function grow() {
    more.disabled = true;
    const { total, items } = await load(list.childElementCount);
    list.append(...items);
    Object.assign(more, { disabled: false, hidden: list.childElementCount >= total });
    return total;
  }
  const total = await grow();
  return [heading?.(total), list, more];
}
