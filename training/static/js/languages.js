// Changing language loads the page again. What was typed goes with it.
(() => {
  const key = `typed:${location.pathname}`;
  const typed = saved.read(key, "sessionStorage") ?? [];
  saved.write(key, null, "sessionStorage");

  for (const [id, text] of typed) {
    const field = document.getElementById(id);
    if (!field) continue;
    field.value = text;
    field.closest("details")?.setAttribute("open", "");
  }

  document.querySelector(".languages").addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    const fields = [...document.querySelectorAll("input[id], textarea[id]")];
    // At the door, a page that answers a form already holds what was typed, and loads again without it.
    const kept = fields.filter((field) => field.value !== field.defaultValue || (field.value && field.closest(".door")));
    saved.write(key, kept.map((field) => [field.id, field.value]), "sessionStorage");
  });
})();
