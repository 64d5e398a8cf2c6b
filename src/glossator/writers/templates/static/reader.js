"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Places in the text: "#at-1234" is the paragraph that holds that offset, any other fragment a provision.

function paragraphAt(fragment, reader) {
  const offset = /^at-(\d+)$/.exec(fragment);
  if (offset) return all("[data-start]", reader).findLast((block) => +block.dataset.start <= +offset[1]);
  // If a point or a clause is not in the text, the provision that would hold it will do.
  for (let words = fragment.split("-"); words[0]; words = words.slice(2)) {
    const block = reader.querySelector(`#${CSS.escape(words.join("-"))}`);
    if (block) return block;
  }
}

function goTo(fragment, reader = document) {
  const block = paragraphAt(fragment, reader);
  if (!block) return false;
  if (block.hidden) all("[aria-pressed=true]", block.closest(".reader")).forEach((button) => button.click());
  all(".found").forEach((other) => other.classList.remove("found"));
  block.classList.add("found");
  block.tabIndex = -1;
  block.focus({ preventScroll: true });
  block.scrollIntoView();
  requestAnimationFrame(() => block.scrollIntoView()); // again, once the paragraphs around it have their real height
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".reader a[href^='#'], .strip [data-at]");
  if (!link) return;
  const fragment = link.dataset.at ? `at-${link.dataset.at}` : link.getAttribute("href").slice(1);
  event.preventDefault();
  if (location.protocol !== "about:") history.pushState(null, "", `#${fragment}`);
  goTo(fragment, link.closest(".reader"));
});
addEventListener("hashchange", () => goTo(location.hash.slice(1)));
if (matchMedia("(max-width: 56rem)").matches) all(".collapses").forEach((panel) => (panel.open = false));
goTo(location.hash.slice(1));

// The legend shows only the roles that are pressed.

for (const button of all("[data-filter]")) {
  button.addEventListener("click", () => {
    const reader = button.closest(".reader");
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
    const roles = all("[aria-pressed=true]", reader).map((pressed) => pressed.dataset.filter);
    for (const block of all(".sheaf > *", reader)) {
      const sentences = all("[data-role]", block);
      sentences.forEach((sentence) => (sentence.hidden = roles.length > 0 && !roles.includes(sentence.dataset.role)));
      block.hidden = roles.length > 0 && sentences.every((sentence) => sentence.hidden);
    }
    for (const sheaf of all(".sheaf", reader)) sheaf.hidden = [...sheaf.children].every((block) => block.hidden);
    reader.querySelector(".text").scrollIntoView();
  });
}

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

// Files are sent as soon as they are dropped or chosen, with progress.

function send(form, files) {
  const [bar, status, problem] = ["progress", "[role=status]", "[role=alert]"].map((part) => form.querySelector(part));
  const report = (message) => {
    bar.parentElement.hidden = true;
    Object.assign(problem, { textContent: message, hidden: false });
    form.elements.file.value = "";
  };
  const body = new FormData();
  [...files].forEach((file) => body.append("file", file));
  if (!files.length) body.append("text", form.elements.text.value);
  const request = new XMLHttpRequest();
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.upload.onload = () => {
    bar.removeAttribute("value");
    status.textContent = form.dataset.analysing;
  };
  request.onerror = () => report(form.dataset.failed);
  request.onload = () => {
    if (request.status !== 200) return report(request.response?.detail ?? form.dataset.failed);
    bar.parentElement.hidden = true;
    location.assign(request.response.location);
  };
  request.open("POST", form.action);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.send(body);
  problem.hidden = true;
  bar.parentElement.hidden = false;
  status.textContent = form.dataset.sending;
}

for (const form of all(".drop")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, form.elements.file.files);
  });
  form.elements.file.addEventListener("change", () => form.elements.file.files.length && form.requestSubmit());
  // Anywhere on the page, or a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    form.classList.remove("over");
    send(form, event.dataTransfer.files);
  });
}
