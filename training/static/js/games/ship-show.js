// The warehouse under a thumb. What is selected lives here, and is painted on again after every update.
(() => {
  const SIDE = 10;
  // How many orders and tiles each plan names. A label takes any number of tiles from two up.
  const PLANS = {
    Ship: { tickets: 1, cells: 1 },
    UseForklift: { tickets: 1, cells: 1 },
    UseWalkieTalkie: { tickets: 2, cells: 2 },
    UseLabelMaker: { tickets: 0, cells: 2, most: Infinity },
  };
  const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

  const screen = document.getElementById("screen");
  const find = (selector) => screen.querySelector(`.ship-show ${selector}`);
  const all = (selector) => [...screen.querySelectorAll(`.ship-show ${selector}`)];
  const grid = () => all(".cells > *");
  const mode = () => screen.querySelector(".ship-show")?.dataset.mode;
  const withProduct = (id, within = "") => find(`${within} [data-product="${id}"]`);
  const placeName = (cell) => "ABCDEFGHIJ"[cell % SIDE] + (Math.floor(cell / SIDE) + 1);
  const send = (move) => screen.dispatchEvent(new CustomEvent("move", { detail: move }));
  const toggled = (list, item, most) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item].slice(-most));

  const nothing = () => ({ plan: "Ship", tickets: [], cells: [], held: null, pointing: false, read: "" });
  let picked = nothing();
  let question = null;
  let lastMode = null;
  let cursor = 0;
  // Taps that the server has yet to answer: where a product is going, and which way it will point.
  const putting = new Map();
  const turning = new Map();

  function put(product, cell) {
    putting.set(product, cell);
    send({ type: "Put", product, cell });
  }

  function tapCell(element, cell) {
    const { name, product } = element.dataset;
    const plan = PLANS[picked.plan];
    cursor = cell;
    picked.read = name ? `${placeName(cell)}: ${name}` : "";
    if (mode() === "lift") {
      if (!name) put(find(".lifted").dataset.product, cell);
    } else if (picked.pointing || mode() === "point") {
      picked.pointing = false;
      send({ type: "Point", cell });
    } else if (mode() === "arrange") {
      if (name) picked.held = product === picked.held ? null : product;
      else if (picked.held) put(picked.held, cell);
    } else if (mode() === "ship" && (picked.plan === "UseLabelMaker" ? name : element.matches(".down") && find(".tickets"))) {
      picked.cells = toggled(picked.cells, cell, plan.most ?? plan.cells);
      picked.read = "";
    }
  }

  function tapShelf({ product }) {
    picked.read = "";
    if (mode() === "arrange") picked.held = product === picked.held ? null : product;
    else if (mode() === "ship" && PLANS[picked.plan].tickets) picked.tickets = toggled(picked.tickets, product, PLANS[picked.plan].tickets);
  }

  function turn() {
    const tile = withProduct(picked.held, ".cells");
    const rotation = ((turning.get(picked.held) ?? Number(tile?.dataset.rotation ?? 0)) + 1) % 4;
    turning.set(picked.held, rotation);
    send({ type: "Rotate", product: picked.held, rotation });
  }

  function proposal() {
    const { plan, tickets, cells } = picked;
    if (tickets.length < PLANS[plan].tickets || cells.length < PLANS[plan].cells) return null;
    if (plan === "UseLabelMaker") return { type: plan, cells };
    return plan === "UseWalkieTalkie" ? { type: plan, tickets, cells } : { type: plan, ticket: tickets[0], cell: cells[0] };
  }

  function forgetWhatIsGone(cells) {
    const asked = screen.querySelector("[data-prompt]").dataset;
    const lostTool = picked.plan !== "Ship" && !find(`[data-tool="${picked.plan}"]`);
    if (lostTool || question !== `${asked.table}/${asked.prompt}`) picked = nothing();
    question = `${asked.table}/${asked.prompt}`;
    picked.tickets = picked.tickets.filter((ticket) => withProduct(ticket, ".tickets"));
    picked.cells = picked.cells.filter((cell) => cells[cell].matches(picked.plan === "UseLabelMaker" ? ".up, .down" : ".down"));
  }

  function paintTaps(cells) {
    all(".ghost").forEach((ghost) => ghost.remove());
    for (const [product, cell] of putting) {
      if (cells[cell].dataset.name || !withProduct(product)) continue;
      const ghost = withProduct(product).querySelector("svg").cloneNode(true);
      ghost.classList.add("ghost");
      cells[cell].append(ghost);
    }
    for (const [product, rotation] of turning) withProduct(product, ".cells")?.firstElementChild.setAttribute("class", `turn-${rotation}`);
  }

  function paintControls() {
    const choice = [picked.tickets.map((ticket) => withProduct(ticket, ".tickets").dataset.name), picked.cells.map(placeName)];
    const chosen = choice.map((part) => part.join(", ")).filter(Boolean).join(" → ");
    const holding = picked.held && withProduct(picked.held)?.dataset.name;
    const guide = find(`[data-tool="${picked.plan}"]`)?.dataset.guide;
    const readout = find(".readout");
    readout.textContent = holding || picked.read || chosen || guide || readout.dataset.idle;
    for (const button of all("[data-turn]")) button.disabled = !(withProduct(picked.held, ".cells") || putting.has(picked.held));
    for (const button of all("[data-point]")) button.ariaPressed = picked.pointing;
    for (const button of all("[data-cancel]")) button.hidden = picked.plan === "Ship";
    for (const button of all("[data-propose]")) Object.assign(button, { hidden: !proposal(), value: JSON.stringify(proposal()) });
  }

  function paint() {
    const cells = grid();
    if (!mode() || !cells.length) return;
    forgetWhatIsGone(cells);
    if (mode() === "lift" && lastMode !== "lift") scrollTo(0, 0);
    lastMode = mode();
    cells.forEach((element, cell) => {
      element.tabIndex = cell === cursor ? 0 : -1;
      element.ariaPressed = picked.cells.includes(cell) || element.dataset.product === picked.held || null;
    });
    for (const item of all(".shelf button")) item.ariaPressed = [picked.held, ...picked.tickets].includes(item.dataset.product);
    paintTaps(cells);
    paintControls();
  }

  screen.addEventListener("click", ({ target }) => {
    const button = target.closest(".ship-show button");
    if (!button) return;
    if (button.matches(".cells > *")) tapCell(button, grid().indexOf(button));
    else if (button.matches(".shelf *")) tapShelf(button.dataset);
    else if (button.matches("[data-turn]")) turn();
    else if (button.matches("[data-point]")) picked.pointing = !picked.pointing;
    else if (button.matches("[data-cancel]")) picked = nothing();
    else if (button.matches("[data-tool]")) {
      picked = { ...nothing(), plan: button.dataset.tool };
      scrollTo(0, 0);
    }
    paint();
  });

  screen.addEventListener("keydown", (event) => {
    const next = event.target.matches(".cells > *") && grid()[grid().indexOf(event.target) + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    cursor = grid().indexOf(next);
    paint();
    next.focus();
  });

  document.addEventListener("live:send", ({ detail }) => {
    if (detail.move.type in PLANS) picked = nothing();
  });

  document.addEventListener("live:settled", ({ detail }) => {
    if (detail.pending) return;
    putting.clear();
    turning.clear();
    paint();
  });

  screen.addEventListener("htmx:before:settle", paint);
  paint();
})();
