// Signing in with a token, and saying what the caller can see.

import { get, session } from "./api.js";
import { byId, count, fill } from "./dom.js";

const REFUSED_KEY = "legal-assets.refused";
const RECHECK_MS = 60_000;

export function setUpAccess() {
  const dialog = byId("access");
  const opener = byId("access-open");
  opener.textContent = session.token ? "Sair" : "Entrar";
  opener.addEventListener("click", () => (session.token ? become(null) : dialog.showModal()));
  byId("access-cancel").addEventListener("click", () => dialog.close());
  byId("access-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const token = new FormData(event.target).get("token").trim();
    try {
      await get("/stats", {}, encodeURI(token));
      become(token);
    } catch (error) {
      byId("access-error").textContent = error.status === 401 ? "Token errado ou revogado." : error.message;
    }
  });
  showHoldings();

  byId("signed-out").hidden = !sessionStorage.getItem(REFUSED_KEY);
  sessionStorage.removeItem(REFUSED_KEY);
  addEventListener("token-refused", () => {
    sessionStorage.setItem(REFUSED_KEY, "yes");
    become(null);
  });
  // A token may be revoked while its results lie on an idle screen.
  const signedInAs = session.token;
  const recheck = () => (session.token === signedInAs ? signedInAs && showHoldings() : become(session.token));
  addEventListener("focus", recheck);
  setInterval(recheck, RECHECK_MS);
}

// Reloading leaves nothing on the page that the last caller could see and this one may not.
function become(token) {
  session.token = token;
  // At once, since the server that must answer the reload may be down.
  for (const shown of document.querySelectorAll(".result, #source-title, #source-body")) fill(shown).hidden = true;
  location.reload();
}

async function showHoldings() {
  const shown = byId("holdings");
  try {
    const { documents } = await get("/stats");
    const held = session.token ? ["documento", "documentos"] : ["documento público", "documentos públicos"];
    shown.textContent = count(documents, ...held);
  } catch (error) {
    shown.textContent = error.message;
  }
}
