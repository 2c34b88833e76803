// What the console's buttons need beyond htmx.
(() => {
  const screen = document.getElementById("screen");

  // The console redraws between the halves of a double click, so the second would land on the next button.
  screen.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest(":is(.controls, #alerts, #all-tables, #room-tools, .tools) button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  screen.addEventListener("htmx:after:request", ({ target, detail }) => {
    if (detail.ctx.request.method !== "POST" || detail.ctx.response.status !== 204) return;
    if (target.matches("form.ask")) target.reset();
    target.closest(".tools")?.dispatchEvent(new Event("refresh"));
  });
})();
