// The server never sees the fragment of the page that was asked for. A redirect inherits the form's.

document.getElementById("sign-in")?.addEventListener("submit", ({ target: form }) => {
  form.action = new URL(location.hash, form.action);
});
