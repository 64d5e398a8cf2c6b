// A reference previews what it cites, on hover or focus.

const preview = document.getElementById("preview");
let previewed = null;

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

async function previewOf(reference) {
  const address = reference.getAttribute("href") ?? "";
  if (address.startsWith("#")) {
    const first = paragraphAt(address.slice(1), reference.closest(".reader"));
    const lines = [];
    const next = (block) => block.nextElementSibling ?? block.parentElement.nextElementSibling?.firstElementChild;
    for (let block = first; block && lines.length < 6; block = next(block)) {
      if (block !== first && +block.dataset.start >= +first.dataset.end) break;
      lines.push(block.textContent.trim());
    }
    return [element("blockquote", lines.join("\n").slice(0, 600))];
  }
  if (!address) return [];
  const url = new URL(address, location);
  url.pathname = "/preview";
  url.searchParams.set("provision", reference.dataset.provision ?? "");
  const answer = await fetch(url).catch(() => null);
  return answer?.ok ? new DOMParser().parseFromString(await answer.text(), "text/html").body.children : [];
}

async function showPreview(event) {
  const reference = event.target.closest?.(".text .ref") ?? null;
  if (reference === previewed || preview.contains(event.target)) return;
  hidePreview();
  previewed = reference;
  if (!reference) return;
  await new Promise((resolve) => setTimeout(resolve, 200));
  const content = previewed === reference ? await previewOf(reference) : [];
  if (previewed !== reference) return;
  preview.replaceChildren(Object.assign(element("p", reference.dataset.about), { className: "quiet" }), ...content);
  preview.hidden = false;
  reference.setAttribute("aria-describedby", "preview");
  const box = reference.getBoundingClientRect();
  const below = box.bottom + preview.offsetHeight + 12 < innerHeight;
  preview.style.top = `${below ? box.bottom + 6 : Math.max(4, box.top - preview.offsetHeight - 6)}px`;
  preview.style.left = `${Math.max(8, Math.min(box.left, innerWidth - preview.offsetWidth - 8))}px`;
}

function hidePreview() {
  previewed?.removeAttribute("aria-describedby");
  previewed = null;
  preview.hidden = true;
}

document.addEventListener("mousemove", showPreview);
document.addEventListener("focusin", showPreview);
document.addEventListener("keydown", (event) => event.key === "Escape" && hidePreview());
addEventListener("wheel", hidePreview, { passive: true });
