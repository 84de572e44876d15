// Brings the page up to date in place, since loading it again would lose the selection.
const notice = document.getElementById("notice");

function isSelected(node) {
  const selection = getSelection();
  return !selection.isCollapsed && selection.containsNode(node, true);
}

// Makes old like fresh. It returns false if selected text kept some of it as it was.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) {
    return true;
  }
  const alike = old.cloneNode().isEqualNode(fresh.cloneNode()) && old.childNodes.length === fresh.childNodes.length;
  if (alike) {
    const children = [...fresh.childNodes];
    return [...old.childNodes].map((child, i) => update(child, children[i])).every(Boolean);
  }
  if (isSelected(old)) {
    return false;
  }
  old.replaceWith(fresh);
  return true;
}

async function refresh() {
  let message = "";
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(20000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!update(document.querySelector("main"), page.querySelector("main"))) {
      message = "The part with the selection is out of date.";
    }
  } catch {
    message = "The monitor does not answer, so this page is out of date.";
  }
  notice.textContent = message;
  notice.hidden = message === "";
  setTimeout(refresh, 2000);
}

setTimeout(refresh, 2000);
