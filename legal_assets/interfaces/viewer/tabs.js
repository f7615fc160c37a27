// The tabs and the address: `#/conferir`, or `#/ler/LEI-8078-1990/ART-14?em=01/03/2020` in the reader.

import { byId, el } from "./dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function addressOf(reference, day) {
  const path = reference.split("#").filter(Boolean).map((key) => `/${encodeURIComponent(key)}`);
  return `#/ler${path.join("")}${day ? `?em=${encodeURI(day)}` : ""}`;
}

export const readerLink = (label, reference, day) => el("a", { href: addressOf(reference, day) }, label);

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `read(reference, day)` is called when the address names something to read. */
export function setUpTabs(onChange, read) {
  let reading = null;

  function show(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
    onChange();
  }

  function follow() {
    const [path, day] = location.hash.split("?em=");
    const [, name, ...keys] = path.split("/").map(decoded);
    show(tabs.find((tab) => panelOf(tab).id === name) ?? tabs[0]);
    if (name === "ler") read(keys.join("#"), day ? decoded(day) : null);
  }

  function select(chosen) {
    if (location.hash.startsWith("#/ler")) reading = location.hash;
    const { id } = panelOf(chosen);
    history.replaceState(null, "", (id === "ler" && reading) || `#/${id}`);
    follow();
  }

  tabs.forEach((tab, position) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const next = tabs.at(to % tabs.length);
      select(next);
      next.focus();
    });
  });
  addEventListener("hashchange", follow);
  follow();
}

export function focusFirstField() {
  document.querySelector("[role=tabpanel]:not([hidden]) :is(input, textarea)").focus();
}
