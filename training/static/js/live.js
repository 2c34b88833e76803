// Keeps a screen live: by htmx's socket when it can, by polling when it cannot. Moves are sent until acknowledged,
// and outlive a reload, which is what people try when the wifi drops.
(() => {
  const POLL_MS = 1500;
  const HEARTBEAT_MS = 10000;
  const PATIENCE_MS = 4000;

  const screen = document.getElementById("screen");
  const banner = document.getElementById("offline");
  const unsent = document.getElementById("unsent");
  const outboxKey = `outbox:${location.pathname}`;
  const outbox = new Map(JSON.parse(sessionStorage.getItem(outboxKey)));
  let socket = null;
  let heardAt = performance.now();
  let askedAt = null;
  let fetching = false;

  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const connected = () => socket?.readyState === WebSocket.OPEN;

  function keepOutbox() {
    sessionStorage.setItem(outboxKey, JSON.stringify([...outbox]));
    unsent.hidden = !outbox.size;
  }

  function heard(message) {
    heardAt = performance.now();
    askedAt = null;
    banner.hidden = true;
    tell("live:time", message.now);
    if (outbox.delete(message.ack)) {
      keepOutbox();
      tell("live:settled", { refused: message.refused, pending: outbox.size });
    }
    if (message.notice) tell("notice", { text: message.notice });
  }

  function ask(text) {
    askedAt ??= performance.now();
    socket.send(text);
  }

  async function byHttp() {
    if (fetching) return;
    fetching = true;
    const [body] = outbox.values();
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), 2 * PATIENCE_MS);
    try {
      const response = await fetch(location.pathname + (body ? "moves/" : ""), {
        method: body ? "POST" : "GET",
        headers: { Accept: "application/json", "X-CSRFToken": screen.dataset.csrf },
        body,
        signal: abort.signal,
      });
      // This screen is no longer ours, and its page says why.
      if (response.redirected || [400, 403, 404].includes(response.status)) {
        outbox.clear();
        keepOutbox();
        return location.reload();
      }
      const message = await response.json();
      if (message.content && !connected()) {
        await htmx.swap({ sourceElement: screen, target: screen, swap: "innerMorph", text: message.content });
      }
      heard(message);
      if (outbox.size) setTimeout(byHttp);
    } catch {
      banner.hidden = connected();
    } finally {
      clearTimeout(timer);
      fetching = false;
    }
  }

  // Wifi can die without closing the socket. Closing it makes htmx open another.
  function giveUpOnSocket() {
    banner.hidden = false;
    socket.close();
  }

  function tick() {
    const now = performance.now();
    if (!connected()) byHttp();
    else if (askedAt !== null && now - askedAt > PATIENCE_MS) giveUpOnSocket();
    else if (askedAt === null && now - heardAt > HEARTBEAT_MS) ask("ping");
  }

  screen.addEventListener("htmx:ws:after:connection", ({ detail }) => {
    socket = detail.connection.socket;
    askedAt = null;
    outbox.forEach((text) => ask(text));
  });

  screen.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => heard(JSON.parse(detail.message.data)));

  document.addEventListener("live:send", ({ detail }) => {
    const id = crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
    outbox.set(id, JSON.stringify({ id, ...detail }));
    keepOutbox();
    if (connected()) ask(outbox.get(id));
    else byHttp();
  });

  function checkTheLine() {
    if (document.hidden) return;
    if (connected()) ask("ping");
    else byHttp();
  }

  document.addEventListener("visibilitychange", checkTheLine);
  addEventListener("online", checkTheLine);
  addEventListener("offline", checkTheLine);

  // A page brought back by the back button has a socket that htmx closed for good.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  keepOutbox();
  setInterval(tick, POLL_MS);
})();
