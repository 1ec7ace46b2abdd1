// Selections over many pages. The viewer keeps the text of only a few, so those on which a selection starts and ends
// are kept too, and the text of the pages between is fetched when it is copied.

export function connectSelection(pages) {
  // The views that the viewer wanted to empty while they held an end of the selection.
  const spared = new Set();
  const holdsAnEnd = view => {
    const { anchorNode, focusNode } = getSelection();
    return view.div.contains(anchorNode) || view.div.contains(focusNode);
  };
  const empty = view => Object.getPrototypeOf(view).destroy.call(view);

  pages.events.on("pagerender", ({ source: view }) => {
    view.destroy = () => (holdsAnEnd(view) ? spared.add(view) : empty(view));
  });
  pages.events.on("pagesdestroy", () => spared.clear());
  // The viewer has forgotten a page that was spared, and would never empty it.
  pages.events.on("updateviewarea", () => {
    for (const view of spared) {
      if (holdsAnEnd(view) || pages.isInWindow(view)) continue;
      spared.delete(view);
      empty(view);
    }
  });

  // It listens on the way down, to come before pdf.js.
  addEventListener("copy", event => copyPages(pages, event), { capture: true });
}

function copyPages(pages, event) {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  // Firefox has a range for each part of a selection.
  const start = selection.getRangeAt(0), end = selection.getRangeAt(selection.rangeCount - 1);
  const views = pages.views.filter(view => selection.containsNode(view.div, true));
  if (views.length < 2) return;
  event.preventDefault();
  event.stopPropagation();

  const textOfView = view => {
    const range = new Range();
    range.selectNodeContents(view.div);
    const holdsStart = view.div.contains(start.startContainer), holdsEnd = view.div.contains(end.endContainer);
    if (holdsStart) range.setStart(start.startContainer, start.startOffset);
    if (holdsEnd) range.setEnd(end.endContainer, end.endOffset);
    return holdsStart || holdsEnd ? textOfRange(range) : textOfPage(pages.pdf, view.id);
  };
  const text = Promise.all(views.map(textOfView)).then(texts => new Blob([texts.join("\n")], { type: "text/plain" }));
  navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])
    .catch(error => alert(`The selection was not copied: ${error.message}`));
}

function textOfRange(range) {
  const copy = range.cloneContents();
  for (const lineEnd of copy.querySelectorAll("br")) lineEnd.replaceWith("\n");
  return copy.textContent;
}

async function textOfPage(pdf, number) {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent({ disableNormalization: true });
  return items.map(item => item.str + (item.hasEOL ? "\n" : "")).join("");
}
