// The tabs: arrow keys move between them, and the address names the one shown.

import { byId } from "./dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function setUpTabs(onChange) {
  function select(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
    history.replaceState(null, "", `#/${panelOf(chosen).id}`);
    onChange();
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
  select(tabs.find((tab) => location.hash === `#/${panelOf(tab).id}`) ?? tabs[0]);
}

export function focusFirstField() {
  document.querySelector("[role=tabpanel]:not([hidden]) :is(input, textarea)").focus();
}
