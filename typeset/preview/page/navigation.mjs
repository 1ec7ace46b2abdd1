// The ways of moving through the pages: their numbers, the outline, Back, the zoom and the keys.
import { create, createLink, element, onSubmit } from "./dom.mjs";

export function connectPageBox(pages) {
  const box = element("number");
  const showNumber = () => {
    const number = pages.viewer.currentPageNumber, label = pages.labels[number - 1];
    if (label === undefined) return;
    element("count").textContent = label == String(number) ? `of ${pages.count}` : `(${number} of ${pages.count})`;
    if (document.activeElement == box) return;
    box.value = label;
    box.classList.remove("fault");
  };
  pages.events.on("updateviewarea", showNumber);
  pages.events.on("move", showNumber);
  box.onblur = showNumber;
  box.onfocus = () => box.select();
  onSubmit(element("turn"), () => {
    const index = indexOfPage(pages, box.value.normalize("NFKC").trim());
    box.classList.toggle("fault", index < 0);
    if (index < 0) return;
    pages.jumpTo(index);
    pages.column.focus();
  });
}

// Of several pages with one printed number it takes the next. A number that none has counts the PDF's pages.
function indexOfPage(pages, typed) {
  const isTyped = label => label.toLowerCase() == typed.toLowerCase();
  const printed = pages.labels.flatMap((label, index) => (isTyped(label) ? [index] : []));
  if (printed.length > 0) return printed.find(index => index >= pages.viewer.currentPageNumber) ?? printed[0];
  const number = Number(typed.match(/^#?(\d+)$/)?.[1]);
  return number <= pages.count ? number - 1 : -1;
}

// Makes each jump an entry of the browser's history, which also keeps the place through a reload. pdf.js's PDFHistory
// cannot serve, since it remembers a page by the number of its object, which the next build gives to another.
export function connectHistory(pages, name) {
  const save = () => history.replaceState({ name, place: pages.place, zoom: pages.zoom }, "");
  if (history.state?.name == name) {
    pages.zoom = history.state.zoom;
    pages.place = history.state.place;
  }
  // Browsers refuse a page that changes its entry at every step of a scroll.
  let timer, isJumping = false;
  pages.events.on("move", () => {
    clearTimeout(timer);
    if (isJumping) save();
    else timer = setTimeout(save, 300);
    isJumping = false;
  });
  addEventListener("beforeunload", save);
  pages.events.on("leave", () => {
    save();
    history.pushState(history.state, "");
    isJumping = true;
  });
  addEventListener("popstate", ({ state }) => {
    if (state?.name == name) pages.place = state.place;
  });
}

export function connectZoom(pages) {
  element("smaller").onclick = () => pages.zoomBy(1 / 1.2);
  element("larger").onclick = () => pages.zoomBy(1.2);
  element("fit").onclick = () => pages.zoomBy(null);
}

// A browser scrolls what has the focus, which may be a button, or a link on a page that is no longer drawn.
export function connectKeys(pages) {
  const turningKeys = ["PageDown", "PageUp"];
  const scrollingKeys = ["ArrowDown", "ArrowUp", "Home", "End"];
  addEventListener("keydown", ({ key, target }) => {
    const isTyping = target.matches("input:not([type=checkbox])");
    const isScrolling = scrollingKeys.includes(key) && !isTyping || key == " " && target == document.body;
    if (turningKeys.includes(key) || isScrolling) pages.column.focus();
  });
}

export class Outline {
  #pages;
  // The titles, with those above them, of the entries that the reader has opened.
  #opened = new Set();

  constructor(pages) {
    this.#pages = pages;
    element("outlined").onclick = () => this.#setShown(element("outline").hidden);
  }

  async refresh() {
    const entries = (await this.#pages.pdf.getOutline()) ?? [];
    element("outline").replaceChildren(this.#listOf(entries, ""));
    element("outlined").disabled = entries.length == 0;
    if (entries.length == 0) this.#setShown(false);
  }

  #setShown(isShown) {
    element("outline").hidden = !isShown;
    element("outlined").ariaExpanded = isShown;
  }

  #listOf(entries, above) {
    return create("ul", {}, ...entries.map(entry => create("li", {}, this.#itemOf(entry, above, entries.length == 1))));
  }

  #itemOf({ title, dest, items }, above, isAlone) {
    const link = createLink(title, () => this.#pages.links.goToDestination(dest));
    if (items.length == 0) return link;
    const path = `${above}\n${title}`;
    const open = isAlone || this.#opened.has(path);
    const ontoggle = ({ target }) => (target.open ? this.#opened.add(path) : this.#opened.delete(path));
    return create("details", { open, ontoggle }, create("summary", {}, link), this.#listOf(items, path));
  }
}
