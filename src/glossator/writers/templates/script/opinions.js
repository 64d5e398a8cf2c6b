// The panels beside a judgment.

for (const side of all(".judgment .side")) {
  // On a phone they lie over the text, so one is open at a time, and only until it has led somewhere.
  side.addEventListener("click", ({ target }) => {
    const chosen = target.closest("a[href], summary");
    if (!chosen || !matchMedia("(max-width: 56rem)").matches) return;
    for (const panel of all("details", side)) if (panel !== chosen.parentElement) panel.open = false;
  });

  // A search may lead into the middle of a dissent, so they say whose opinion is on the screen.
  const headings = all(".text :is(.opinion, .footnotes)", side.parentElement);
  const [links, label] = [all(".opinions a", side), side.querySelector(".reading")];
  if (!label) continue;
  const hasPassed = (element) => element.checkVisibility() && element.getBoundingClientRect().top < topOfScreen() + 40;
  const showCurrent = () => {
    // The sheaf is asked first, since measuring what is inside one that is off the screen would lay it out.
    const current = headings.findLast((heading) => {
      const sheaf = heading.closest(".sheaf");
      return hasPassed(sheaf) && (sheaf.getBoundingClientRect().bottom < 0 || hasPassed(heading));
    });
    for (const link of links) link.ariaCurrent = link.hash === `#${current?.id}` ? "location" : null;
    label.textContent = current?.dataset.name ?? "";
  };
  addEventListener("scroll", showCurrent, { passive: true });
}
