// Files are sent as soon as they are dropped or chosen, with any pasted text. Each is a [path, file] pair.

// What `glossator add` passes over in a folder: hidden, lock and system files, and a saved web page's pictures.
function documentsAmong(files) {
  const attachments = files.filter(([path]) => /\.html?$/.test(path)).map(([path]) => path.replace(/\.html?$/, "_files/"));
  const litter = /\/(\.[^/]*\/|\.[_~#]|~\$|(~[^/]*\.tmp|icon[\r\uf00d]|(eh)?thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|system volume information)(\/|$))/i;
  const isHidden = (path) => path.includes("/.") || attachments.some((folder) => path.startsWith(folder));
  const isClutter = (path) => litter.test(path) || (isHidden(path) && !/\.(pdf|docx?|rtf|odt|icloud)$/i.test(path));
  return files.filter(([path]) => !isClutter(path)).sort(([one], [other]) => one.localeCompare(other));
}

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle)); // a hundred at a time
    if (!entries.length) return found;
    for (const inner of entries) if (inner.isFile || !inner.name.startsWith(".")) found.push(...(await filesUnder(inner)));
  }
}

// A drop's items can be read only before the first wait.
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = await Promise.all(items.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : [[file.name, file]])));
  return found.flat();
}

function refuseUpload(form, message) {
  form.querySelector(".working").hidden = true;
  Object.assign(form.querySelector("[role=alert]"), { textContent: message, hidden: false });
  all("[type=file]", form).forEach((input) => (input.value = ""));
}

function sendUpload(form, files) {
  const text = form.elements.text.value;
  if (files.length + Boolean(text.trim()) > form.dataset.mostFiles) return refuseUpload(form, form.dataset.tooMany);
  if (files.reduce((bytes, [, file]) => bytes + file.size, 0) > form.dataset.mostBytes) return refuseUpload(form, form.dataset.tooLarge);
  const body = new FormData();
  files.forEach(([path, file]) => body.append("file", file, path));
  body.append("text", text);

  const [bar, status] = ["progress", "[role=status]"].map((part) => form.querySelector(part));
  const request = new XMLHttpRequest();
  form.addEventListener("sending", () => request.abort(), { once: true });
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.upload.onload = () => {
    bar.removeAttribute("value");
    status.textContent = form.dataset.analysing;
  };
  request.onerror = () => refuseUpload(form, form.dataset.failed);
  request.onload = () => {
    if (request.status !== 200) return refuseUpload(form, request.response?.detail ?? form.dataset.failed);
    bar.parentElement.hidden = true;
    form.reset(); // or after Back, it would be sent again with whatever comes next
    location.assign(request.response.location);
  };
  request.open("POST", form.action);
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.send(body);
  form.querySelector("[role=alert]").hidden = true;
  bar.parentElement.hidden = false;
  status.textContent = form.dataset.sending;
}

for (const form of all(".drop")) {
  const [picker, folderPicker] = all("[type=file]", form);
  const chosen = (input) => [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
  const send = (files) => {
    form.dispatchEvent(new Event("sending")); // an earlier upload that is still on its way must not answer for this one
    sendUpload(form, files);
  };
  const sendDocuments = (files) => {
    const documents = documentsAmong(files);
    return documents.length ? send(documents) : refuseUpload(form, form.dataset.empty);
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(chosen(picker));
  });
  picker.addEventListener("change", () => picker.files.length && form.requestSubmit());
  folderPicker.addEventListener("change", () => sendDocuments(chosen(folderPicker)));
  Object.assign(form.querySelector(".folder"), { hidden: false, onclick: () => folderPicker.click() });

  // Anywhere on the page, or a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.remove("over");
    picker.value = "";
    droppedFiles(event.dataTransfer).then(sendDocuments, () => refuseUpload(form, form.dataset.unreadable));
  });
}
