// Going to a judgment's paragraph or page by its number.

const WORDS_FOR = { page: /^\s*(pp?\b|pp?\d|pg|page|tr)/i, paragraph: /^\s*(par|¶|[đd]o)/i };

function opinionOf(block) {
  const headings = all(".text .opinion", block.closest(".reader"));
  return headings.findLast((heading) => heading.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** Where there is only "14.1", that will do for "14". */
function paragraphsNumbered(number, reader) {
  const found = new Map();
  for (const block of all("[data-paragraph]", reader)) {
    const label = block.dataset.paragraph;
    if (label !== number && !label.startsWith(`${number}.`)) continue;
    const opinion = opinionOf(block);
    if (label === number || !found.has(opinion)) found.set(opinion, [...(found.get(opinion) ?? []), block]);
  }
  return [...found.values()].flat();
}

function linkToNumbered(block) {
  const words = block.cloneNode(true);
  all(".tag", words).forEach((tag) => tag.remove());
  const opening = Object.assign(document.createElement("small"), {
    textContent: `${words.textContent.trim().split(/\s+/, 10).join(" ")} …`,
  });
  const link = Object.assign(document.createElement("a"), { href: `#${block.id}` });
  link.append(opinionOf(block)?.dataset.name ?? "", " ", opening);
  return link;
}

for (const box of all(".go-to")) {
  const [reader, field, answer] = [box.closest(".reader"), box.querySelector("input"), box.querySelector("[role=status]")];
  const buttons = all("[data-go]", box);

  /** "p. 40" means a page and "para 40" a paragraph, whichever button is pressed. */
  const go = (pressed) => {
    const kind = Object.keys(WORDS_FOR).find((one) => WORDS_FOR[one].test(field.value)) ?? pressed.dataset.go;
    const button = buttons.find((one) => one.dataset.go === kind);
    if (!button) return answer.replaceChildren(answer.getAttribute(`data-no-${kind}`));
    // A phone's keypad may have a comma for the point.
    const number = /\d+(?:[.,]\d+)*/.exec(field.value)?.[0].replaceAll(",", ".").replace(/^0+(?=\d)/, "");
    if (!number) return answer.replaceChildren(answer.dataset.empty);
    const pages = () => all(".page", reader).filter((page) => page.id.endsWith(`page-${number}`));
    const links = (kind === "page" ? pages() : paragraphsNumbered(number, reader)).map(linkToNumbered);
    if (links.length === 0) return answer.replaceChildren(button.dataset.none.replace("{number}", number));
    answer.replaceChildren(button.dataset.several ?? "", ...links);
    if (links.length > 1) links[0].focus();
    else links[0].click();
  };

  // Later, so that the click has led somewhere first.
  answer.addEventListener("click", ({ target }) => target.closest("a") && setTimeout(() => answer.replaceChildren()));
  buttons.forEach((button) => button.addEventListener("click", () => go(button)));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would also follow the first of several links
    event.stopPropagation(); // or the page would take the key for the reader's moving on, and let go of the place
    go(buttons[0]);
  });
  box.hidden = false;
}
