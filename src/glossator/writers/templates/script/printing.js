// A page that shows only the first of a list prints its saved form, which is whole.

(() => {
  const result = document.querySelector(".result");
  if (!result) return;
  let onScreen = null;

  function wholePage() {
    const request = new XMLHttpRequest();
    request.open("GET", document.getElementById("save").href, false); // printing does not wait for a promise
    request.send();
    const [start, end] = [request.response.indexOf("<main"), request.response.lastIndexOf("</main>")];
    if (request.status !== 200) return null;
    return new DOMParser().parseFromString(request.response.slice(start, end), "text/html").querySelector("main");
  }

  // For the foot of each sheet.
  document.documentElement.style.setProperty("--dated", JSON.stringify(result.querySelector("time").textContent));
  const button = document.getElementById("print");
  button.hidden = false;
  button.addEventListener("click", () => print());
  addEventListener("beforeprint", () => {
    const whole = !onScreen && document.getElementById("save") && document.querySelector("[data-more]") && wholePage();
    if (!whole) return;
    onScreen = document.querySelector("main");
    onScreen.classList.add("unprinted");
    onScreen.after(Object.assign(whole, { id: "whole" }));
  });
  addEventListener("afterprint", () => {
    document.getElementById("whole")?.remove();
    onScreen?.classList.remove("unprinted");
    onScreen = null;
  });
})();
