// The original behind a citation: its page with the box highlighted, its sound, or the file.

import { evidence } from "./api.js";
import { toast } from "./clipboard.js";
import { button, el, failure, fill } from "./dom.js";

let objectUrls = [];

export function releaseMedia() {
  objectUrls.forEach((url) => URL.revokeObjectURL(url));
  objectUrls = [];
}

async function fetched(kind, citation, page) {
  const { blob, name } = await evidence(kind, citation, page);
  objectUrls.push(URL.createObjectURL(blob));
  return { url: objectUrls.at(-1), name };
}

export function original(citation) {
  if (citation.type === "av") return recording(citation);
  return citation.page && pages(citation);
}

export function downloadButton(citation) {
  return button("button", "Baixar o original", async () => {
    try {
      const { url, name } = await fetched("original", citation);
      el("a", { href: url, download: name ?? citation.doc_id }).click();
    } catch (error) {
      toast(error.message);
    }
  });
}

function pages(citation) {
  const sheet = el("div.sheet", { tabIndex: 0, ariaLabel: "Página do original", role: "group" }, el("p.working", "Carregando a página…"));
  const caption = el("span.muted");
  const previous = button("button", "Anterior", () => turnTo(current - 1));
  const next = button("button", "Próxima", () => turnTo(current + 1));
  const zoom = button("button", "Ampliar", () => {
    zoom.textContent = sheet.classList.toggle("zoomed") ? "Reduzir" : "Ampliar";
    centre();
  });
  let current = citation.page;

  function centre() {
    const region = citation.regions.find(({ page }) => page === current);
    const [x0, y0, x1, y1] = region?.bbox ?? [0, 0, 0, 0];
    const scale = sheet.scrollWidth / (region?.page_size[0] ?? 1);
    const margin = (shown, box) => Math.max((shown - box * scale) / 2, 12);
    sheet.scrollTo(x0 * scale - margin(sheet.clientWidth, x1 - x0), y0 * scale - margin(sheet.clientHeight, y1 - y0));
  }

  async function turnTo(page) {
    try {
      const { url } = await fetched("page", citation, page);
      current = page;
      fill(sheet, el("img", { src: url, alt: `Página ${page} do original`, onload: centre }));
      caption.textContent = `Página ${page}`;
      previous.disabled = page === 1;
      next.disabled = false;
    } catch (error) {
      if (error.status !== 404 || page <= current) return fill(sheet, failure(error));
      next.disabled = true;
      toast("Esta é a última página.");
    }
  }

  turnTo(current);
  return el("figure", sheet, el("figcaption", caption, previous, next, zoom));
}

function recording(citation) {
  const figure = el("figure", el("p.working", "Carregando a gravação…"));
  const speaker = citation.speaker_name ?? citation.speaker_label?.replace("spk_", "Falante ");
  Promise.all([fetched("waveform", citation), fetched("audio", citation)]).then(
    ([waveform, audio]) =>
      // A player that is not on the page would go on sounding with no way to stop it.
      figure.isConnected &&
      fill(
        figure,
        el("img", { src: waveform.url, alt: "Forma de onda do trecho citado" }),
        el("audio", { src: audio.url, controls: true, autoplay: true }),
        el("figcaption.muted", `A partir de ${citation.time_range.split("-")[0]}`, speaker && ` · ${speaker}`),
      ),
    (error) => fill(figure, failure(error)),
  );
  return figure;
}
