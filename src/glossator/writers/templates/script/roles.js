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
