// A reference previews what it cites: on hover, on focus, and at the first tap.

const preview = document.getElementById("preview");
const previewBody = preview.querySelector(".cited");
const previewFollow = preview.querySelector(".follow");
const PREVIEW_DELAY = 200; // ms; also the time that the pointer has to cross from a reference to its preview
const PREVIEW_LENGTH = 700;
const hasServer = Boolean(document.currentScript.src); // a file that stands alone carries its script
let previewed = null; // the reference whose preview is shown, or is on its way
let previewTimer;
let isTouched = false;

const referenceAt = (event) => event.target.closest?.(".text .ref") ?? null;

function previewElement(name, text, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

// A provision's lines are known by their offsets in a text as it was written, and by their ids in a dated one.
function wordingOf(place) {
  const { start, end } = place.dataset;
  const isBelow = end
    ? (block) => +block.dataset.start > +start && +block.dataset.start < +end
    : (block) => block.id.startsWith(`${place.id}__`);
  const lines = [place, ...all("p, h2, h3", place.closest(".text")).filter(isBelow)].slice(0, 20).map((block) => {
    const copy = block.cloneNode(true);
    all(".tag, .chip, .state, sup", copy).forEach((label) => label.remove());
    return copy.textContent.trim();
  });
  const words = lines.join("\n");
  return words.length > PREVIEW_LENGTH ? words.slice(0, PREVIEW_LENGTH).replace(/\s+\S*$/, " …") : words;
}

function localPreview(id, index, ids) {
  const place = document.getElementById(id);
  if (!place) return [];
  const link = ids.length > 1 ? [previewElement("a", previewFollow.textContent, { href: `#${id}` })] : [];
  return [previewElement("blockquote", wordingOf(place), { lang: place.closest("[lang]").lang }), ...link];
}

async function servedPreview(address) {
  const answer = await fetch(address).catch(() => null);
  if (!answer?.ok) return [previewElement("p", preview.dataset.failure)];
  return [...new DOMParser().parseFromString(await answer.text(), "text/html").body.children];
}

async function showPreview(reference) {
  const { about, places, preview: addresses } = reference.dataset;
  const served = await Promise.all((hasServer && addresses ? addresses.split(" ") : []).map(servedPreview));
  if (previewed !== reference) return;
  const heading = about ? [previewElement("p", about, { className: "quiet" })] : [];
  previewBody.replaceChildren(...heading, ...served.flat(), ...(places?.split(" ") ?? []).flatMap(localPreview));
  previewFollow.hidden = !reference.href;
  previewFollow.setAttribute("href", reference.getAttribute("href") ?? "#");
  preview.classList.toggle("touched", isTouched);
  preview.hidden = false;
  previewBody.scrollTop = 0;
  reference.setAttribute("aria-describedby", previewBody.id);
  const box = reference.getBoundingClientRect();
  const top = box.bottom + preview.offsetHeight + 12 < innerHeight ? box.bottom + 4 : box.top - preview.offsetHeight - 4;
  preview.style.top = `${Math.max(4, top)}px`;
  preview.style.left = `${Math.max(8, Math.min(box.left, innerWidth - preview.offsetWidth - 8))}px`;
}

function setPreviewed(reference) {
  clearTimeout(previewTimer);
  if (reference === previewed) return;
  previewed?.removeAttribute("aria-describedby");
  preview.hidden = true;
  previewed = reference;
  if (reference) showPreview(reference);
}

function setPreviewedSoon(reference) {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(setPreviewed, PREVIEW_DELAY, reference);
}

function closePreview() {
  if (preview.contains(document.activeElement)) previewed.focus({ preventScroll: true });
  setPreviewed(null);
}

// Tab passes through a preview only if it leads somewhere that its reference does not.
function tabThroughPreview(event) {
  const links = all("a", previewBody);
  const focused = document.activeElement;
  const offersMore = links.some((link) => link.href !== previewed.href && !(previewed.href && link.closest(".whole")));
  if (focused === previewed && !event.shiftKey && offersMore) {
    event.preventDefault();
    links[0].focus();
  } else if (focused === links.at(event.shiftKey ? 0 : -1)) {
    if (event.shiftKey) event.preventDefault();
    previewed.focus({ preventScroll: true }); // from which the browser goes on to the next link
  }
}

document.addEventListener("pointerdown", (event) => (isTouched = event.pointerType !== "mouse"));
document.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse") return;
  isTouched = false;
  setPreviewedSoon(preview.contains(event.target) ? previewed : referenceAt(event));
});
document.addEventListener("focusin", (event) => {
  if (isTouched || !event.target.matches(":focus-visible")) return; // as when Back gives a clicked link its focus again
  setPreviewedSoon(preview.contains(event.target) ? previewed : referenceAt(event));
});
document.addEventListener("keydown", (event) => {
  isTouched = false;
  if (event.key === "Escape") closePreview();
  if (event.key === "Tab" && !preview.hidden) tabThroughPreview(event);
});
// Before any other listener, since the first tap on a reference must not follow it.
addEventListener("click", (event) => {
  const reference = referenceAt(event);
  if (reference && (!reference.href || (isTouched && reference !== previewed))) {
    event.preventDefault();
    event.stopPropagation();
    setPreviewed(reference);
  } else if (!preview.contains(event.target) || event.target.closest("a, button")) {
    closePreview();
  }
}, { capture: true });
addEventListener("wheel", (event) => preview.contains(event.target) || setPreviewed(null), { passive: true });
addEventListener("pagehide", () => setPreviewed(null));
