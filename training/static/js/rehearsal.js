// Shares the rehearsal's styles with its frames, and enlarges the projector.
for (const frame of document.querySelectorAll("iframe")) {
  const restyle = () => frame.contentDocument.head?.append(document.getElementById("rehearsal-styles").cloneNode());
  frame.addEventListener("load", restyle);
  restyle();
}

document.getElementById("enlarge").addEventListener("click", () => document.querySelector("iframe.wide").requestFullscreen());
