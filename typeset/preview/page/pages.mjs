// A scrolling column of a PDF's pages, of which only those near the window are drawn.
import { getDocument, GlobalWorkerOptions, PDFWorker, TextLayer } from "./pdf.min.mjs";

GlobalWorkerOptions.workerSrc = "pdf.worker.min.mjs";

const GAP = 16, LARGEST_FIT = 2, MOST_PIXELS = 1 << 24;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const create = (name, properties) => Object.assign(document.createElement(name), properties);

export class Pages {
  onMove = () => {};

  #column;
  #worker = new PDFWorker();
  // The PDF that is shown, with the size of each page in points.
  #pdf = null;
  #sizes = [];
  #password = null;
  // The reader's place is the page at the top of the window, and the share of it that lies above. No zoom means to fit.
  #view = { index: 0, share: 0, zoom: null };
  #scale = 1;
  #room = 0;
  // The scroll position that was set here, and so is no move by the reader.
  #placedAt = 0;
  // By page, the PDF and the scale that it is drawn or being drawn with.
  #drawn = new Map();
  // The pages on either side of the window.
  #neighbours = [];

  constructor(column) {
    this.#column = column;
    column.onscroll = () => {
      this.#notePlace();
      this.#drawNear();
    };
    new ResizeObserver(() => this.#refresh()).observe(column);
  }

  get count() { return this.#sizes.length; }
  get view() { return this.#view; }
  set view(view) { this.#view = { index: 0, share: 0, zoom: null, ...view }; }
  get current() { return this.#indexAt(this.#column.scrollTop + this.#column.clientHeight / 3); }

  goTo(index, share = 0) {
    Object.assign(this.#view, { index: clamp(index, 0, this.count - 1), share });
    this.#refresh();
  }

  zoomBy(factor) {
    this.#view.zoom = factor && clamp(this.#scale * factor, 0.2, 8);
    this.#refresh();
  }

  // The old pages stay until the new ones in the window are drawn, so nothing flickers.
  async show(data) {
    const task = getDocument({ data, worker: this.#worker, password: this.#password, wasmUrl: new URL(".", location).href });
    task.onPassword = answer => answer((this.#password = prompt("The PDF's password")) ?? new Error("it needs a password"));
    const pdf = await task.promise;
    const old = this.#pdf, sizeOf = async index => (await pdf.getPage(index + 1)).getViewport({ scale: 1 });
    const here = Math.min(this.#view.index, pdf.numPages - 1), likely = await sizeOf(here);
    this.#notePlace();
    this.#pdf = pdf;
    this.#sizes = Array.from({ length: pdf.numPages }, (_, i) => (i != here && this.#sizes[i]) || likely);
    await this.#refresh();
    old?.loadingTask.destroy();
    this.#measure(pdf, sizeOf).catch(() => {}); // It fails when a newer PDF has taken this one's place.
  }

  async #measure(pdf, sizeOf) {
    const sizes = [];
    while (sizes.length < pdf.numPages && pdf == this.#pdf) sizes.push(await sizeOf(sizes.length));
    const differs = (size, i) => size.width != this.#sizes[i].width || size.height != this.#sizes[i].height;
    if (pdf != this.#pdf || !sizes.some(differs)) return;
    this.#notePlace();
    this.#sizes = sizes;
    this.#refresh();
  }

  #indexAt(y) {
    const pages = this.#column.children;
    let low = 0, high = pages.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (pages[middle].offsetTop - GAP <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  // If the document shrinks for a while, the place beyond its end is kept until the reader moves.
  #notePlace() {
    const y = this.#column.scrollTop;
    if (!this.#pdf || y == this.#placedAt) return;
    const index = this.#indexAt(y), page = this.#column.children[index];
    Object.assign(this.#view, { index, share: (y + GAP - page.offsetTop) / page.offsetHeight });
    this.#placedAt = y;
    this.onMove();
  }

  #fitting(width) { return clamp((this.#room - 2 * GAP) / width, 0.1, LARGEST_FIT); }

  // To fit, a page that is wider than most is shown smaller.
  #scaleOf(index) { return this.#view.zoom ?? Math.min(this.#scale, this.#fitting(this.#sizes[index].width)); }

  #refresh() {
    if (!this.#pdf) return;
    const column = this.#column, { index, share, zoom } = this.#view;
    this.#room = column.clientWidth;
    const usual = this.#sizes.map(size => size.width).sort((a, b) => a - b)[this.count >> 1];
    this.#scale = zoom ?? this.#fitting(usual);
    while (column.children.length > this.count) column.lastChild.remove();
    this.#sizes.forEach(({ width, height }, i) => {
      const page = column.children[i] ?? column.appendChild(create("div", { className: "page" }));
      page.style.width = `${Math.floor(width * this.#scaleOf(i))}px`;
      page.style.height = `${Math.floor(height * this.#scaleOf(i))}px`;
    });
    const page = column.children[Math.min(index, this.count - 1)];
    column.scrollTop = Math.round(page.offsetTop - GAP + share * page.offsetHeight);
    this.#placedAt = column.scrollTop;
    this.onMove();
    return this.#drawNear();
  }

  // Resolves when the pages in the window are drawn. Those on either side follow, unless the reader has moved on.
  async #drawNear() {
    if (!this.#pdf) return;
    const { scrollTop, clientHeight, children } = this.#column;
    const first = this.#indexAt(scrollTop), last = this.#indexAt(scrollTop + clientHeight);
    for (const index of this.#drawn.keys()) {
      if (index >= first - 1 && index <= last + 1 && index < this.count) continue;
      this.#drawn.delete(index);
      children[index]?.replaceChildren();
    }
    const neighbours = (this.#neighbours = [last + 1, first - 1]);
    await Promise.all(Array.from({ length: last - first + 1 }, (_, i) => this.#draw(first + i)));
    setTimeout(() => neighbours == this.#neighbours && neighbours.forEach(index => this.#draw(index)), 50);
  }

  async #draw(index) {
    if (index < 0 || index >= this.count) return;
    const wanted = { pdf: this.#pdf, scale: this.#scaleOf(index) }, before = this.#drawn.get(index);
    if (before?.pdf == wanted.pdf && before.scale == wanted.scale) return;
    this.#drawn.set(index, wanted);
    const isWanted = () => this.#drawn.get(index) == wanted && wanted.pdf == this.#pdf;
    try {
      const page = await wanted.pdf.getPage(index + 1), viewport = page.getViewport({ scale: wanted.scale });
      if (!isWanted()) return;
      const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (viewport.width * viewport.height)));
      const canvas = create("canvas", { width: viewport.width * density, height: viewport.height * density });
      await page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] }).promise;
      if (!isWanted()) return;
      const sheet = this.#column.children[index];
      sheet.replaceChildren(canvas);
      this.#overlay(page, viewport).then(layers => isWanted() && sheet.append(...layers), () => {});
    } catch (error) {
      if (isWanted()) throw error;
    }
  }

  // Gives the text and the links that lie over a page.
  async #overlay(page, viewport) {
    const text = create("div", { className: "text" });
    text.style.setProperty("--total-scale-factor", viewport.scale);
    await new TextLayer({ textContentSource: page.streamTextContent(), container: text, viewport }).render();
    const links = (await page.getAnnotations()).filter(link => link.url || link.dest).map(({ url, dest, rect }) => {
      const link = create("a", url ? { href: url, target: "_blank", rel: "noreferrer" } : { href: "#", onclick: event => this.#follow(event, dest) });
      const [left, bottom] = viewport.convertToViewportPoint(rect[0], rect[1]), [right, top] = viewport.convertToViewportPoint(rect[2], rect[3]);
      Object.assign(link.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
      return link;
    });
    return [text, ...links];
  }

  async #follow(event, destination) {
    event.preventDefault();
    const [page, kind, , y] = typeof destination == "string" ? await this.#pdf.getDestination(destination) : destination;
    const index = await this.#pdf.getPageIndex(page);
    this.goTo(index, kind.name == "XYZ" && y != null ? 1 - y / this.#sizes[index].height : 0);
  }
}
