// Keeps a page current: fetches it again and changes only what differs, so the focus and the selection stay.
const PAUSE_MILLIS = 2000;

// Leaves alone what the operator has typed, selected or unfolded.
function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else if (!shown.isEqualNode(fresh) && !shown.matches("input:not([type=hidden]), select")) {
    for (const name of [...shown.getAttributeNames(), ...fresh.getAttributeNames()]) {
      if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
      else if (name !== "open") shown.removeAttribute(name);
    }
    updateChildren(shown, fresh);
  }
}

// No node is moved, since it would lose the focus. A node with an id may match a later one; any other only the next.
function updateChildren(shown, fresh) {
  const rest = [...shown.childNodes];
  for (const child of [...fresh.childNodes]) {
    const at = rest.findIndex((old, i) => old.nodeName === child.nodeName && old.id === child.id && (child.id || i === 0));
    if (at < 0) {
      shown.insertBefore(child, rest[0] ?? null);
    } else {
      rest.splice(0, at).forEach((gone) => gone.remove());
      update(rest.shift(), child);
    }
  }
  rest.forEach((gone) => gone.remove());
}

// Gives what to tell the operator, if the page could not be brought up to date.
async function refresh() {
  const answer = await fetch(main.dataset.live, { signal: AbortSignal.timeout(5 * PAUSE_MILLIS) });
  if (answer.redirected) {
    location.assign(answer.url); // The session has ended.
  } else if (answer.ok) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!sending) update(main, page.querySelector("main"));
  }
  return answer.ok ? "" : `This page may be out of date, because asking for it again gave status ${answer.status}. Trying again.`;
}

const main = document.querySelector("main");
const stale = document.querySelector("#stale");

// A form that is on its way must stay as it is, or the second click of a double click would send another.
let sending = false;
addEventListener("submit", () => {
  sending = true;
  setTimeout(() => (sending = false), 5 * PAUSE_MILLIS);
});

// After a refused form, a reload must not send it again.
if (document.querySelector("#problem")) history.replaceState(null, "", main.dataset.live);

for (;;) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
  if (!document.hidden) {
    stale.textContent = await refresh().catch(() => "The console does not answer, so this page may be out of date. Trying again.");
    stale.hidden = !stale.textContent;
  }
}
