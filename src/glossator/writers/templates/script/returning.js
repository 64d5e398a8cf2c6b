// Returning to a place: by Back, Forward or a reload, or through a link or form with `data-keep-place`.
// A place is held by the elements on the screen, since text that is not laid out yet has no true height.

(() => {
  const LANDMARK = "[id], [data-start]";
  const CONTROL = "a[href], button, input:not([type=hidden]), select, textarea, summary";
  const openAtFirst = new Set(all("details[open]"));
  let entry = null; // this page's key in the tab's history
  let keeper = null; // the link or form by which the reader is leaving, if it keeps the place

  /** What finds it again: a landmark, and which of that landmark's controls it is. */
  function describe(element) {
    const landmark = element.closest(LANDMARK) ?? document.body;
    const { id, localName, dataset } = landmark;
    const selector = id ? `#${CSS.escape(id)}` : localName + (dataset.start ? `[data-start="${dataset.start}"]` : "");
    const control = element === landmark ? -1 : all(CONTROL, landmark).indexOf(element);
    return { id, selector, nth: all(selector).indexOf(landmark), control };
  }

  function find({ selector, nth, control }) {
    const landmark = all(selector)[nth];
    return landmark && control >= 0 ? (all(CONTROL, landmark)[control] ?? landmark) : landmark;
  }

  /** From the top down, each before those that hold it. */
  function* landmarksOnScreen(element) {
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom <= topOfScreen() + 1 || top >= innerHeight || floats(element) || !element.checkVisibility()) return;
    for (const child of element.children) yield* landmarksOnScreen(child);
    if (element.matches(LANDMARK)) yield element;
  }

  const scrollsWithPage = (element) => !element || (!floats(element) && scrollsWithPage(element.parentElement));

  function currentPlace(used) {
    const [main, focused] = [document.querySelector("main"), document.activeElement];
    const landmarks = [...landmarksOnScreen(main)];
    const item = used && scrollsWithPage(used) && used.closest(LANDMARK);
    if (item && item !== main && landmarks.includes(item)) landmarks.unshift(item);
    // The panel that holds a form stays open, even if the form's answer would come with it closed.
    const changed = all("details").filter((panel) => panel.open !== openAtFirst.has(panel) || panel.contains(used));
    return {
      hash: location.hash,
      landmarks: (scrollY ? landmarks.slice(0, 12) : []).map((one) => [describe(one), one.getBoundingClientRect().top]),
      panels: changed.map((panel) => [describe(panel.querySelector("summary")), panel.open]),
      focus: focused === document.body ? null : [describe(focused), focused.matches(":focus-visible")],
    };
  }

  function returnTo({ landmarks, panels, focus }) {
    for (const [summary, open] of panels) find(summary)?.closest("details")?.toggleAttribute("open", open);
    markPlace(placeNamed(fragmentOf(location)));
    const shown = landmarks.find(([landmark]) => find(landmark)?.checkVisibility());
    // On another date all of them may be gone, and the provision that held them is the nearest thing.
    const nearest = landmarks.map(([{ id }]) => placeNamed(id)).find((one) => one?.checkVisibility());
    if (shown) hold(find(shown[0]), shown[1]);
    else if (nearest) hold(nearest, topOfScreen());
    else hold(document.body, 0);
    if (focus && find(focus[0])) giveFocus(find(focus[0]), focus[1]);
  }

  function remember(key, place) {
    try {
      sessionStorage.setItem(`place:${key}`, JSON.stringify(place));
    } catch {} // storage is full or forbidden, and the fragment has to do
  }

  function recall(key) {
    try {
      return JSON.parse(sessionStorage.getItem(`place:${key}`));
    } catch {
      return null;
    }
  }

  function arrive(place) {
    const keepsFragment = place && !location.hash && placeNamed(fragmentOf(place));
    entry = history.state?.entry ?? newEntry();
    history.replaceState({ entry }, "", keepsFragment ? place.hash : undefined);
    if (place) returnTo(place);
    else goTo(fragmentOf(location));
  }

  const newEntry = () => Math.random().toString(36).slice(2);
  const inNotebook = location.protocol === "about:"; // whose frame has no history of its own
  const onThisPage = (link) => link.hash && link.href.split("#")[0] === location.href.split("#")[0];

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href], [data-at]");
    if (!link || !isPlain(event)) return;
    keeper = link.closest("[data-keep-place]") && link;
    const hash = link.href ? link.hash : `#${link.closest("[data-prefix]").dataset.prefix}at-${link.dataset.at}`;
    if (link.href && !link.getAttribute("href").startsWith("#") && !onThisPage(link)) return;
    event.preventDefault();
    keeper = null;
    if (!inNotebook) {
      remember(entry, currentPlace());
      entry = newEntry();
      history.pushState({ entry }, "", hash);
    }
    goTo(fragmentOf({ hash }), link.closest(".reader") ?? document);
  });
  if (inNotebook) return;

  history.scrollRestoration = "manual";
  // Even a fragment that this page lacks: the sign-in form holds it for the page that was asked for.
  document.getElementById("language")?.addEventListener("click", ({ currentTarget: link }) => (link.hash = location.hash));
  addEventListener("submit", ({ target }) => (keeper = target.closest("[data-keep-place]") && target));
  addEventListener("pagehide", () => {
    remember(entry, currentPlace());
    remember("kept", keeper && currentPlace(keeper));
    keeper = null;
  });
  addEventListener("pageshow", ({ persisted }) => {
    const returning = persisted || performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    arrive(recall(returning ? history.state?.entry : "kept"));
    remember("kept", null);
  });
  addEventListener("popstate", ({ state }) => {
    remember(entry, currentPlace());
    arrive(recall(state?.entry));
  });
})();
