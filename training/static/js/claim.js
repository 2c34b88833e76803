// Moves on once the trainer has answered.
setInterval(async () => {
  const answer = `${location.pathname}?claimed=${document.getElementById("claim-waiting").dataset.person}`;
  const page = await fetch(answer).then((response) => response.ok && response.text(), () => null);
  if (page && !page.includes('id="claim-waiting"')) location.replace(answer);
}, 2000);
