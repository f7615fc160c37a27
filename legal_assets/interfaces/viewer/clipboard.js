// Copying text for a brief.

import { button, byId, el } from "./dom.js";

let fading;

export function toast(message) {
  const node = byId("toast");
  // A modal dialog covers whatever is outside it.
  (document.querySelector(":modal") ?? document.body).append(node);
  node.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (node.textContent = ""), 3000);
}

export function copyButton(label, text) {
  return button("button", label, async (origin) => {
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    toast(copied || copyBySelection(text, origin) ? "Copiado." : "O navegador não permitiu copiar.");
  });
}

// The clipboard API is missing where the page comes over plain HTTP from another machine.
function copyBySelection(text, origin) {
  const field = el("textarea.unseen", { value: text });
  origin.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  origin.focus();
  return copied;
}
