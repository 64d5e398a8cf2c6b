// The legend shows only the roles that are pressed. The tab remembers them, for each judgment.

class RoleFilter {
  roles = [];
  revealed = []; // the starts of what links have led to, which shows whatever its role
  place = null;

  constructor(reader) {
    this.reader = reader;
    this.key = `roles:${reader.dataset.checksum}`;
    this.buttons = all("[data-filter]", reader);
    this.sentences = all(".text [data-role]", reader);
    this.recall();
    for (const button of this.buttons) button.addEventListener("click", () => this.toggle(button.dataset.filter));
    reader.querySelector("[data-clear]").addEventListener("click", () => this.clear());
    reader.addEventListener("reveal", ({ target }) => this.reveal(target));
  }

  recall() {
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)));
    } catch {} // a notebook's frame has no storage
    if (this.roles.length > 0) this.show();
  }

  remember() {
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ roles: this.roles, revealed: this.revealed }));
    } catch {} // the filter then lasts as long as the page
  }

  toggle(role) {
    this.choose(this.roles.includes(role) ? this.roles.filter((other) => other !== role) : [...this.roles, role]);
  }

  clear() {
    this.choose([]);
    giveFocus(this.buttons[0].closest("details").querySelector("summary")); // the button has gone
  }

  /** The sentence being read stays where it is. If it is hidden now, the next one that shows stands in for it. */
  choose(roles) {
    // Until the reader moves on, the place is the one before the first choice, so that undoing that leads back there.
    const { standIn, heldAt, settledAt } = this.place ?? {};
    const isAt = (top) => Math.abs(standIn.getBoundingClientRect().top - top) < 40;
    if (!standIn || !(isAt(heldAt) || isAt(settledAt))) this.place = this.beingRead();
    Object.assign(this, { roles, revealed: [] });
    this.show();
    if (!this.place) return;
    const shows = (element) => !element.closest("[hidden]");
    const { place } = this;
    const follows = (sentence) => place.element.compareDocumentPosition(sentence) & Node.DOCUMENT_POSITION_FOLLOWING;
    const stays = shows(place.element);
    const shown = this.sentences.filter(shows);
    place.standIn = stays ? place.element : (shown.find(follows) ?? shown.at(-1));
    place.heldAt = stays ? place.top : Math.max(place.top, topOfScreen());
    hold(place.standIn, place.heldAt);
    place.settledAt = place.standIn.getBoundingClientRect().top; // lower, if too little follows it to scroll so far
  }

  /** What is marked if it is on the screen, or else the first sentence that is. Nothing, above the text. */
  beingRead() {
    const edge = topOfScreen();
    const isOnScreen = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > edge + 1 && top < innerHeight;
    };
    const sheaves = all(".sheaf", this.reader).filter(isOnScreen);
    const onScreen = sheaves.flatMap((sheaf) => all("[data-role]", sheaf)).filter(isOnScreen);
    const marked = all(".text .found", this.reader).find(isOnScreen);
    // A filter may leave so little that the page ends before the text has reached the top of the screen.
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const isInText = isAtEnd || this.reader.querySelector(".text").getBoundingClientRect().top <= edge;
    const element = onScreen.find((one) => marked?.contains(one)) ?? marked ?? (isInText ? onScreen[0] : null);
    return element && { element, top: element.getBoundingClientRect().top };
  }

  /** What a link leads to shows beside the chosen roles, which stay chosen. */
  reveal(target) {
    this.place = null; // the reader has moved on, even if the page is too short to scroll
    const block = target.closest(".sheaf [data-start]");
    const hidden = block ? [block, ...all("[data-start]", block)].filter((one) => one.hidden) : [];
    if (hidden.length === 0 && !block?.closest("[hidden]")) return;
    this.revealed.push(block.dataset.start, ...hidden.map((one) => one.dataset.start));
    this.show();
  }

  show() {
    const isOn = this.roles.length > 0;
    const revealed = new Set(this.revealed);
    let isAfterGap = false;
    for (const sentence of this.sentences) {
      const isChosen = !isOn || this.roles.includes(sentence.dataset.role);
      sentence.hidden = !isChosen && !revealed.has(sentence.dataset.start);
      sentence.classList.toggle("revealed", !isChosen && !sentence.hidden);
      sentence.classList.toggle("resumes", isAfterGap && !sentence.hidden);
      isAfterGap = sentence.hidden;
    }
    // An opinion's heading always stays, so that a dissent is never taken for the court's words.
    for (const block of all(".sheaf > :not(.opinion)", this.reader)) {
      const isWanted = [block, ...all("td > [data-start]", block)].some((one) => revealed.has(one.dataset.start));
      block.hidden = isOn && !isWanted && !block.querySelector("[data-role]:not([hidden])");
    }
    for (const sheaf of all(".sheaf", this.reader)) sheaf.hidden = !sheaf.querySelector(":scope > :not([hidden])");
    this.reader.classList.toggle("filtered", isOn);
    this.announce();
    this.remember();
  }

  announce() {
    const pressed = this.buttons.filter((button) => this.roles.includes(button.dataset.filter));
    for (const button of this.buttons) button.setAttribute("aria-pressed", pressed.includes(button));
    for (const notice of all(".filtering", this.reader)) {
      notice.hidden = pressed.length === 0;
      notice.querySelector("[data-roles]").textContent = pressed.map((one) => one.firstChild.textContent).join(", ");
      notice.querySelector("[data-revealed]").hidden = this.revealed.length === 0;
    }
  }
}

for (const reader of all(".reader.judgment")) new RoleFilter(reader);
