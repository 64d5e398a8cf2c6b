// Going to what a fragment names: "#at-1234" is an offset in the text, and any other an id.

const missing = document.getElementById("missing");
let holding = 0;
const letGo = () => cancelAnimationFrame(holding);

const OFFSET = /^(text\d+-)?at-(\d+)$/; // the prefix names one of several documents in a file

/** If the page lacks "art_5__cl_2", then "art_5", which would hold it, will do. */
function placeNamed(fragment, root = document) {
  const [, prefix = "", offset] = OFFSET.exec(fragment) ?? [];
  if (offset) {
    const text = root.querySelector(`[data-prefix="${prefix}"]`) ?? root;
    return all("[data-start]", text).findLast((block) => +block.dataset.start <= +offset);
  }
  for (const steps = fragment.split("__"); steps[0]; steps.pop()) {
    const block = root.querySelector(`#${CSS.escape(steps.join("__"))}`);
    if (block) return block;
  }
}

function fragmentOf(address) {
  try {
    return decodeURIComponent(address.hash.slice(1));
  } catch {
    return address.hash.slice(1);
  }
}

/** Scrolls it to `top`, and keeps it there while the text around it is laid out and takes its real height. */
function hold(element, top) {
  const depth = () => element.getBoundingClientRect().top + scrollY;
  let [lastDepth, lastHeight, quietFrames] = [-Infinity, 0, 0];
  const align = () => {
    const height = document.documentElement.scrollHeight;
    const shifted = height !== lastHeight || Math.abs(depth() - lastDepth) >= 1; // and not just scrolled by the reader
    [lastDepth, lastHeight, quietFrames] = [depth(), height, shifted ? 0 : quietFrames + 1];
    if (shifted) scrollTo(scrollX, lastDepth - top);
    if (quietFrames < 5) holding = requestAnimationFrame(align);
  };
  // It may lie beyond its sheaf's estimated height, and going there would then leave the sheaf off the screen.
  element.closest(".sheaf")?.classList.add("laid-out");
  letGo();
  align();
}

function reveal(element) {
  for (let panel = element; (panel = panel.closest("details:not([open])")); ) panel.open = true;
  element.dispatchEvent(new Event("reveal", { bubbles: true })); // a filter may hide all of it, or a part
}

function markPlace(place) {
  all(".found").forEach((other) => other.classList.remove("found"));
  place?.classList.add("found");
  missing.textContent = "";
}

/** In a file of several documents, an offset counts in the one that is `root`. */
function goTo(fragment, root = document) {
  const place = placeNamed(fragment, root) ?? placeNamed(fragment);
  markPlace(place);
  const exact = !fragment || (place && (place.id === fragment || fragment.startsWith("at-")));
  if (!exact) missing.textContent = missing.dataset[place ? "nearest" : "nowhere"];
  if (!place) return;
  reveal(place);
  hold(place, topOfScreen());
  giveFocus(place);
}

document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  const heading = document.querySelector("main h1") ?? document.querySelector("main");
  giveFocus(heading);
  heading.scrollIntoView({ block: "nearest" });
});
for (const act of ["pointerdown", "keydown", "wheel"]) addEventListener(act, letGo, { passive: true });
addEventListener("pointerup", () => (missing.textContent = ""));
addEventListener("keydown", (event) => event.key === "Escape" && (missing.textContent = ""));
