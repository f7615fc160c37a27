// Wires the page together.

import { setUpAccess } from "./access.js";
import { setUpArgue } from "./argue.js";
import { setUpCheck } from "./check.js";
import { setUpConsult } from "./consult.js";
import { closeSource, setUpSource } from "./source.js";
import { focusFirstField, setUpTabs } from "./tabs.js";
import { setUpDay } from "./time.js";

setUpAccess();
setUpSource();
setUpDay();
setUpConsult();
setUpCheck();
setUpArgue();
setUpTabs(closeSource);
focusFirstField();

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || document.querySelector(":modal")) return;
  event.preventDefault();
  focusFirstField();
});
