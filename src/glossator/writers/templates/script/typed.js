// What was typed into a form survives a change of language.
// It may be a contract, so it is stored only while the tab is between the two pages.

(() => {
  const link = document.getElementById("language");
  if (!link) return;
  const fields = () => all("input:not([type=hidden], [type=file], [type=password]), select, textarea").filter((one) => one.form);
  const property = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");
  /** The same in either language, and another if the form is gone or stands for something else. */
  const nameOf = (field) => [field.closest("[id]")?.id, field.form.getAttribute("action"), field.name, field.type === "checkbox" && field.value].join(" ");
  let isSwitching = false;

  function take() {
    try {
      const typed = JSON.parse(sessionStorage.getItem("typed"));
      sessionStorage.removeItem("typed");
      return typed;
    } catch {
      return null;
    }
  }

  function restore({ path, values }) {
    if (path !== location.pathname) return;
    for (const field of fields()) {
      const at = values.findIndex(([name]) => name === nameOf(field));
      if (at < 0) continue;
      const [[, value]] = values.splice(at, 1);
      if (field[property(field)] === value) continue;
      field[property(field)] = value;
      field.dispatchEvent(new Event("input"));
    }
  }

  addEventListener("click", (event) => (isSwitching = link.contains(event.target) && isPlain(event)));
  addEventListener("pagehide", () => {
    if (!isSwitching) return;
    isSwitching = false;
    const values = fields().map((field) => [nameOf(field), field[property(field)]]);
    try {
      sessionStorage.setItem("typed", JSON.stringify({ path: location.pathname, values }));
    } catch {} // storage is full or forbidden
  });
  addEventListener("pageshow", () => restore(take() ?? {}));
})();
