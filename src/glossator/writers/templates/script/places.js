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
