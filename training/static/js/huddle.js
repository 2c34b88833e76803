// Starts each step of a huddle from its headline, for the eye and for a screen reader.
(() => {
  const step = () => document.getElementById("following").dataset.step;
  let shown = step();
  document.addEventListener("htmx:after:swap", () => {
    if (step() === shown) return;
    shown = step();
    scrollTo(0, 0);
    document.querySelector("h1").focus({ preventScroll: true });
  });
})();
