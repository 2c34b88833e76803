// Lists what is cut off: a page that scrolls sideways and, on a projector, anything that outgrows its box or the stage.
() => {
  const found = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  if (!root.classList.contains("projector")) return found;
  for (const element of document.querySelectorAll("#screen *:not(svg *, .unseen)")) {
    const box = element.getBoundingClientRect();
    if (!box.width) continue;
    const name = `${element.tagName}.${element.getAttribute("class")} "${element.textContent.trim().slice(0, 30)}"`;
    if (box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth) found.push(`${name} leaves the stage`);
    // A line of text may stand a little proud of its box.
    const slack = parseFloat(getComputedStyle(element).fontSize) * 0.45;
    const over = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
    // A label is meant to reach across the tiles that it names.
    if (!element.querySelector(":scope > .label") && element.clientWidth && over > slack) found.push(`${name} overflows by ${over}px`);
  }
  return found.slice(0, 5);
}
