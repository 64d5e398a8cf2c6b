// "Old wording" leads to a comparison. With script, the comparison opens in place.

async function toggleWording(link) {
  const note = link.closest(".note");
  const shown = note.querySelector(".compared");
  link.setAttribute("aria-expanded", !shown);
  if (shown) return shown.remove();
  const box = note.appendChild(Object.assign(document.createElement("div"), { className: "compared" }));
  const answer = await fetch(link.href).catch(() => null);
  const page = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html");
  if (!page.querySelector(".difference")) return location.assign(link.href); // that page says why there is none
  all("[id], a[href^='#']", page).forEach((part) => (part.id ? part.removeAttribute("id") : part.remove()));
  box.append(...all(".warning, .difference", page));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.wording");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  toggleWording(link);
});

// An offset counts in the text as it was enacted, so a link with one belongs to that view.
if (/^#at-\d+$/.test(location.hash) && document.querySelector("a#enacted")) {
  location.replace(document.querySelector("a#enacted").href + location.hash);
}
