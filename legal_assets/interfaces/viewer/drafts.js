// What the lawyer typed or dropped outlives a reload of this browser tab. What the server said does not.

const KEY = "legal-assets.drafts";
const fields = () => [...document.querySelectorAll(":is(main, .top) :is(input, textarea, select):not([type=file])")];
const valueIn = (field) => (field.type === "checkbox" ? "checked" : "value");
let file = null;
let encoded = null;

export const droppedFile = () => file;

export function setDroppedFile(dropped) {
  [file, encoded] = [dropped, null];
  if (!dropped) return;
  const reader = new FileReader();
  reader.onload = () => file === dropped && (encoded = { name: dropped.name, content: reader.result.split(",")[1] ?? "" });
  reader.readAsDataURL(dropped);
}

export function setUpDrafts() {
  const typed = JSON.parse(sessionStorage.getItem(KEY));
  const kept = JSON.parse(sessionStorage.getItem(`${KEY}.file`));
  if (typed?.length === fields().length) fields().forEach((field, at) => (field[valueIn(field)] = typed[at]));
  if (kept) setDroppedFile(new File([Uint8Array.from(atob(kept.content), (letter) => letter.charCodeAt(0))], kept.name));
  forget();
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(fields().map((field) => field[valueIn(field)])));
      sessionStorage.setItem(`${KEY}.file`, JSON.stringify(encoded));
    } catch {
      // Past the browser's quota. A file is still on the lawyer's disk.
    }
  });
}

function forget() {
  sessionStorage.removeItem(KEY);
  sessionStorage.removeItem(`${KEY}.file`);
}
