// Wires the page together.

import { setUpAccess } from "./access.js";
import { setUpArgue } from "./argue.js";
import { setUpCheck } from "./check.js";
import { setUpConsult } from "./consult.js";
import { setUpDrafts } from "./drafts.js";
import { read, setUpReader } from "./reader.js";
import { closeSource, setUpSource } from "./source.js";
import { focusFirstField, setUpTabs } from "./tabs.js";
import { setUpDay } from "./time.js";

setUpDrafts();
setUpAccess();
setUpSource();
setUpDay();
setUpConsult();
setUpCheck();
setUpArgue();
setUpReader();
setUpTabs(closeSource, read);
focusFirstField();

// A browser words these in its own language.
document.addEventListener("invalid", ({ target }) => target.setCustomValidity("Preencha este campo."), true);
document.addEventListener("input", ({ target }) => target.setCustomValidity(""));

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || document.querySelector(":modal")) return;
  event.preventDefault();
  focusFirstField();
});
