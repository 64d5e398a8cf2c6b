// An outline shows where the reader is. It is one stop for Tab, and the arrow keys move within it.

for (const outline of all(".outline")) {
  const links = all("a[href^='#']", outline);
  const side = outline.closest(".side") ?? outline;
  const targets = new Map();
  let [current, stop] = [null, null];

  function stopAt(link) {
    if (stop) stop.tabIndex = -1;
    (stop = link).tabIndex = 0;
  }

  /** Measuring inside a sheaf that is off the screen would lay it out, so the sheaf answers for it. */
  function isPassed(link) {
    if (!targets.has(link)) targets.set(link, placeNamed(fragmentOf(link), outline.closest(".reader") ?? document));
    const [target, line] = [targets.get(link), topOfScreen() + 24];
    const sheaf = target?.closest(".sheaf")?.getBoundingClientRect();
    return (sheaf && (sheaf.top > line || sheaf.bottom < line) ? sheaf : target?.getBoundingClientRect())?.top < line;
  }

  function lastPassed() {
    let [low, high] = [0, links.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = isPassed(links[middle]) ? [middle + 1, high] : [low, middle];
    }
    return links[low - 1];
  }

  function follow() {
    const link = outline.checkVisibility() ? lastPassed() : current;
    if (link === current) return;
    current?.removeAttribute("aria-current");
    (current = link)?.setAttribute("aria-current", "location");
    if (!link?.checkVisibility() || outline.contains(document.activeElement)) return;
    stopAt(link);
    const [box, frame] = [link.getBoundingClientRect(), side.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) side.scrollTop += box.top - frame.top - frame.height / 3;
  }

  if (!links.length) continue;
  links.forEach((link) => (link.tabIndex = -1));
  stopAt(links[0]);
  for (const event of ["pageshow", "scroll", "toggle"]) addEventListener(event, follow, { capture: true });
  outline.addEventListener("focusin", ({ target }) => links.includes(target) && stopAt(target));
  outline.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: Infinity, Home: -Infinity }[event.key];
    if (!step || !isPlain(event)) return;
    event.preventDefault();
    const shown = links.filter((link) => link.checkVisibility());
    shown[Math.max(0, Math.min(shown.indexOf(stop) + step, shown.length - 1))].focus();
  });
}
