// Files are sent as soon as they are dropped or chosen, with progress.

function send(form, files) {
  const [bar, status, problem] = ["progress", "[role=status]", "[role=alert]"].map((part) => form.querySelector(part));
  const report = (message) => {
    bar.parentElement.hidden = true;
    Object.assign(problem, { textContent: message, hidden: false });
    form.elements.file.value = "";
  };
  const body = new FormData();
  [...files].forEach((file) => body.append("file", file));
  if (!files.length) body.append("text", form.elements.text.value);
  const request = new XMLHttpRequest();
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.upload.onload = () => {
    bar.removeAttribute("value");
    status.textContent = form.dataset.analysing;
  };
  request.onerror = () => report(form.dataset.failed);
  request.onload = () => {
    if (request.status !== 200) return report(request.response?.detail ?? form.dataset.failed);
    bar.parentElement.hidden = true;
    location.assign(request.response.location);
  };
  request.open("POST", form.action);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.send(body);
  problem.hidden = true;
  bar.parentElement.hidden = false;
  status.textContent = form.dataset.sending;
}

for (const form of all(".drop")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, form.elements.file.files);
  });
  form.elements.file.addEventListener("change", () => form.elements.file.files.length && form.requestSubmit());
  // Anywhere on the page, or a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    form.classList.remove("over");
    send(form, event.dataTransfer.files);
  });
}
