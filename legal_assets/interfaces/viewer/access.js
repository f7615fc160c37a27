// Signing in with a token, and saying what the caller can see.

import { get, session } from "./api.js";
import { byId, count } from "./dom.js";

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
}

// Reloading leaves nothing on the page that the last caller could see and this one may not.
function become(token) {
  session.token = token;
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
