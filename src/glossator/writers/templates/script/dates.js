// A date box follows the browser's locale, in which 08/01 may be either month. Beside it stands the page's own form.

for (const box of all("input[type=date]")) {
  const understood = Object.assign(document.createElement("output"), { className: "understood" });
  const show = () => {
    const isStated = box.value === box.defaultValue && box.closest(".dateline"); // which has the date already
    const day = document.documentElement.lang === "vi" ? box.value.split("-").reverse().join("/") : box.value;
    understood.value = isStated ? "" : day;
  };
  understood.ariaHidden = true; // a screen reader has the month's name from the box itself
  box.after(understood);
  box.addEventListener("input", show);
  addEventListener("pageshow", show);
}
