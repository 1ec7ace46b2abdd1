// Leads from the pages to the sources and back. A place has a file, a line and a column, and perhaps a page with its
// label. A spot is the place of a word, with its box on the page.
import { create, element, onSubmit } from "./dom.mjs";

export const nameOf = ({ file, line, column }) => `${file}:${line}:${column}`;

export class Source {
  canEdit = false;

  #pages;
  // The place that the footer names, and the spot that is marked. Either may be null.
  #place = null;
  #spot = null;
  #marker = create("div", { className: "marker" });

  constructor(pages) {
    this.#pages = pages;
    pages.column.addEventListener("click", event => this.#pick(event));
    // The viewer empties a page whenever it draws that again.
    pages.events.on("pagerendered", () => this.#drawMarker());
    pages.events.on("pagesdestroy", () => this.#mark(null));
    element("edit").onclick = () => this.edit(this.#place);
    onSubmit(element("seek"), () => this.#seekTyped());
  }

  // Goes to what the pages show of a place.
  async seek({ file, line, column = 0, page = 0 }) {
    const spot = await this.#ask("GET", "page", { file, line, column, page });
    if (spot) await this.reveal(spot);
    return spot;
  }

  // Goes to the page of a fault, and as near to the fault as can be told.
  async seekFault(place) {
    const spot = place.file && await this.seek(place);
    if (!spot) this.#pages.jumpTo(place.page - 1);
    if (place.file) this.#name(place);
  }

  // Marks a spot, and brings it into the window if it is not there.
  async reveal(spot) {
    const view = await this.#pages.measuredView(spot.page - 1);
    if (!view) return;
    this.#mark(spot);
    this.#name(spot);
    const { column } = this.#pages;
    const marker = this.#marker.getBoundingClientRect(), frame = column.getBoundingClientRect();
    // Messages may lie over the foot of the window.
    const foot = Math.min(frame.bottom, document.querySelector("aside").getBoundingClientRect().top);
    if (marker.top < frame.top || marker.bottom > foot) {
      const page = view.div.getBoundingClientRect();
      const above = marker.top - page.top - (foot - frame.top) / 3;
      const showsWhole = page.height <= foot - frame.top;
      this.#pages.jumpTo(spot.page - 1, showsWhole ? 0 : Math.max(above, 0) / page.height);
    }
    this.#marker.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async edit(place) {
    this.#name(place);
    await this.#ask("POST", "edit", { file: place.file, line: place.line, column: place.column });
  }

  async #pick(event) {
    const view = this.#pages.viewOf(event.target);
    if (!view || event.target.closest("a") || !getSelection().isCollapsed && !event.ctrlKey && !event.metaKey) return;
    const page = view.div.getBoundingClientRect();
    const [x, y] = view.getPagePoint(event.clientX - page.left, event.clientY - page.top).map(Math.round);
    const spot = await this.#ask("GET", "source", { page: view.id, x, y });
    this.#mark(spot);
    if (!spot) return;
    this.#name(spot);
    if (event.ctrlKey || event.metaKey) await this.edit(spot);
  }

  async #seekTyped() {
    // The colons of a path are told from the others by reading from the end.
    const typed = element("line").value.trim().match(/^(?:(.*?):)??(\d+)(?::(\d+))?:?$/);
    if (!typed) return this.#say("Type a line, or file:line", true);
    const [, file = "", line, column] = typed;
    if (await this.seek({ file, line, column })) this.#pages.column.focus();
  }

  // Returns kitty's answer, or null. If that has refused, the footer says why.
  async #ask(method, path, parameters) {
    try {
      const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { method });
      const text = await response.text();
      if (response.ok) return text ? JSON.parse(text) : null;
      this.#say(text, true);
    } catch {
      this.#say("kitty watch does not answer", true);
    }
    return null;
  }

  #say(text, isFault) {
    element("source").textContent = text;
    element("source").classList.toggle("fault", isFault);
    element("edit").hidden = isFault || !this.canEdit;
  }

  #name(place) {
    this.#place = place;
    this.#say(nameOf(place), false);
  }

  #mark(spot) {
    this.#spot = spot;
    this.#marker.remove();
    this.#drawMarker();
  }

  #drawMarker() {
    if (!this.#spot) return;
    const { div, viewport } = this.#pages.viewer.getPageView(this.#spot.page - 1);
    const [left, bottom, right, top] = this.#spot.box;
    const [x, y] = viewport.convertToViewportPoint(left, top);
    const [endX, endY] = viewport.convertToViewportPoint(right, bottom);
    const percent = (part, whole) => `${100 * part / whole}%`;
    Object.assign(this.#marker.style, {
      left: percent(x, viewport.width), width: percent(endX - x, viewport.width),
      top: percent(y, viewport.height), height: percent(endY - y, viewport.height),
    });
    if (this.#marker.parentNode != div) div.append(this.#marker);
  }
}
