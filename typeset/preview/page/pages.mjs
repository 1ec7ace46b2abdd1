// pdf.js's viewer, made to keep the reader's place from one PDF to the next.
import { create } from "./dom.mjs";
import {
  AnnotationEditorType, AnnotationMode, EventBus, getDocument, LinkTarget, PDFLinkService, PDFViewer, PDFWorker,
  PixelsPerInch, RenderingStates,
} from "./pdfjs.mjs";

// GAP is the pixels round a page, as in the style sheet. A scale of 1 is the paper's true size.
const GAP = 16, LARGEST_FIT = 1.5, PIXELS_PER_POINT = PixelsPerInch.PDF_TO_CSS_UNITS;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const sizeOf = page => page.getViewport({ scale: PIXELS_PER_POINT });

export class Pages {
  // Besides pdf.js's own events this has "move", when the place or the zoom has changed, and "leave", before a jump.
  events = new EventBus();
  // If it heard the viewer's events, it would take the focus to a link's page whenever that is next drawn.
  links = new PDFLinkService({
    eventBus: new EventBus(), externalLinkTarget: LinkTarget.BLANK, ignoreDestinationZoom: true,
  });
  column;
  viewer;
  // The number that is printed on each page.
  labels = [];
  // The scale that the reader chose, or null to fit the window.
  zoom = null;

  #worker = new PDFWorker();
  #password = null;
  // The page at the top of the window, and the share of it that lies above.
  #place = { index: 0, share: 0 };
  // The scroll position that was set here, and so is no move by the reader.
  #placedAt = 0;
  // The size of most pages, or null while there are none.
  #usualSize = null;
  #isVertical = false;

  // makeFinder is given these pages, and returns the viewer's PDFFindController.
  constructor(column, makeFinder) {
    this.column = column;
    this.viewer = new PDFViewer({
      container: column, eventBus: this.events, linkService: this.links, findController: makeFinder(this),
      annotationMode: AnnotationMode.ENABLE, annotationEditorMode: AnnotationEditorType.DISABLE,
      removePageBorders: true, enableAutoLinking: false, enableSelectionRendering: false,
    });
    this.links.setViewer(this.viewer);
    this.links.setHistory({ pushCurrentPosition: () => this.leave(), push() {}, pushPage() {} });
    column.addEventListener("scroll", () => this.#notePlace());
    new ResizeObserver(() => this.#refresh()).observe(column);
    // The viewer takes each page to be as large as the first, until it has read that page.
    new ResizeObserver(() => this.#scrollToPlace()).observe(this.viewer.viewer);
    this.events.on("pagesloaded", () => {
      this.#notePlace();
      this.#refresh();
    });
  }

  get pdf() { return this.viewer.pdfDocument; }
  get count() { return this.viewer.pagesCount; }
  get views() { return Array.from({ length: this.count }, (_, index) => this.viewer.getPageView(index)); }

  get place() { return this.#place; }
  set place(place) {
    this.#place = place;
    this.#scrollToPlace();
  }

  // Returns the view of the page that holds a node, if one does.
  viewOf(node) {
    const page = (node?.closest ? node : node?.parentElement)?.closest(".page");
    return page && this.viewer.getPageView(page.dataset.pageNumber - 1);
  }

  isInWindow({ div }) {
    const { scrollTop, clientHeight } = this.column;
    return div.offsetTop < scrollTop + clientHeight && div.offsetTop + div.offsetHeight > scrollTop;
  }

  // Returns the view of a page once that has its true size, or nothing if there is no such page.
  async measuredView(index) {
    const view = this.viewer.getPageView(index);
    if (view && !view.pdfPage) {
      const page = await this.pdf.getPage(index + 1);
      if (!view.pdfPage) view.setPdfPage(page);
    }
    return view;
  }

  leave() {
    this.#notePlace();
    this.events.dispatch("leave", {});
  }

  jumpTo(index, share = 0) {
    this.leave();
    this.place = { index, share };
  }

  // Takes null to fit the window.
  zoomBy(factor) {
    this.#notePlace();
    this.zoom = factor && clamp(this.viewer.currentScale * factor, 0.15, 6);
    this.#refresh();
  }

  // Resolves when the new pages in the window are drawn. The old ones stay in sight until then, so nothing flickers.
  async show(data, isVertical) {
    const pdf = await this.#open(data);
    const labels = await pdf.getPageLabels();
    const usualSize = await usualSizeOf(pdf);
    const nearPages = await pagesNear(pdf, this.#place.index);
    const old = this.pdf;
    this.#notePlace();
    const curtain = this.#drawCurtain();
    try {
      this.#usualSize = null;
      const hasViews = new Promise(resolve => this.events.on("pagesinit", resolve, { once: true }));
      this.viewer.setDocument(pdf);
      this.links.setDocument(pdf);
      await Promise.race([hasViews, this.viewer.pagesPromise]);
      this.labels = labels ?? Array.from({ length: pdf.numPages }, (_, index) => String(index + 1));
      for (const page of nearPages) this.viewer.getPageView(page.pageNumber - 1).setPdfPage(page);
      this.#usualSize = usualSize;
      this.#isVertical = isVertical;
      this.#refresh();
      await this.#whenDrawn();
    } finally {
      curtain.remove();
      old?.loadingTask.destroy();
    }
  }

  #open(data) {
    const wasmUrl = new URL(".", location).href;
    const task = getDocument({ data, worker: this.#worker, password: this.#password, wasmUrl });
    task.onPassword = answer => {
      this.#password = prompt("The PDF's password");
      answer(this.#password ?? new Error("it needs a password"));
    };
    return task.promise;
  }

  // Covers the pages with copies of their canvases, which the viewer is about to discard.
  #drawCurtain() {
    const frame = this.column.getBoundingClientRect();
    const curtain = create("div", { className: "curtain" });
    Object.assign(curtain.style, { width: `${this.column.clientWidth}px`, height: `${this.column.clientHeight}px` });
    for (const canvas of this.#viewsInWindow().flatMap(view => [...view.div.querySelectorAll("canvas")])) {
      if (!canvas.width || !canvas.height) continue;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const copy = create("canvas", { width: canvas.width, height: canvas.height });
      copy.getContext("2d").drawImage(canvas, 0, 0);
      Object.assign(copy.style, {
        left: `${left - frame.left}px`, top: `${top - frame.top}px`, width: `${width}px`, height: `${height}px`,
      });
      curtain.append(copy);
    }
    this.column.after(curtain);
    return curtain;
  }

  // A hidden tab draws nothing, and does not wait for that.
  #whenDrawn() {
    const { promise, resolve } = Promise.withResolvers();
    const waiting = new AbortController();
    const check = () => {
      const isDrawn = view => view.renderingState == RenderingStates.FINISHED;
      if (document.hidden || this.#viewsInWindow().every(isDrawn)) resolve();
    };
    this.events.on("pagerendered", check, { signal: waiting.signal });
    this.events.on("updateviewarea", check, { signal: waiting.signal });
    check();
    return promise.finally(() => waiting.abort());
  }

  #viewsInWindow() {
    const { scrollTop, clientHeight } = this.column;
    const near = this.views.slice(this.#indexAt(scrollTop), this.#indexAt(scrollTop + clientHeight) + 1);
    return near.filter(view => this.isInWindow(view));
  }

  #indexAt(y) {
    let low = 0, high = this.count - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.viewer.getPageView(middle).div.offsetTop - GAP <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  // If the document shrinks for a while, the place beyond its end is kept until the reader moves.
  #notePlace() {
    const y = this.column.scrollTop;
    if (!this.#usualSize || y == this.#placedAt) return;
    const index = this.#indexAt(y), page = this.viewer.getPageView(index).div;
    this.#place = { index, share: (y + GAP - page.offsetTop) / page.offsetHeight };
    this.#placedAt = y;
    this.events.dispatch("move", {});
  }

  #scrollToPlace() {
    if (!this.#usualSize) return;
    const page = this.viewer.getPageView(Math.min(this.#place.index, this.count - 1)).div;
    this.column.scrollTop = Math.round(page.offsetTop - GAP + this.#place.share * page.offsetHeight);
    this.#placedAt = this.column.scrollTop;
    this.viewer.update();
    this.events.dispatch("move", {});
  }

  // Lines that run down the page are read whole only if all its height shows.
  #scaleToFit({ width, height }) {
    const across = (this.column.clientWidth - 2 * GAP) / width;
    const down = this.#isVertical ? (this.column.clientHeight - 2 * GAP) / height : Infinity;
    return clamp(Math.min(across, down), 0.1, LARGEST_FIT);
  }

  #refresh() {
    if (!this.#usualSize) return;
    const scale = this.zoom ?? this.#scaleToFit(this.#usualSize);
    this.viewer.currentScale = scale;
    // To fit, a page that is larger than most is shown smaller.
    for (const view of this.views) {
      const own = this.zoom || !view.pdfPage ? scale : Math.min(scale, this.#scaleToFit(sizeOf(view.pdfPage)));
      view.div.style.setProperty("--scale-factor", own == scale ? "" : own * PIXELS_PER_POINT);
      if (view.scale != own) view.update({ scale: own });
    }
    this.#scrollToPlace();
  }
}

// Takes the median of a few pages, since a cover or a table may have a size of its own.
async function usualSizeOf(pdf) {
  const pageAt = share => pdf.getPage(1 + Math.floor(share * pdf.numPages));
  const samples = await Promise.all([0.1, 0.3, 0.5, 0.7, 0.9].map(pageAt));
  return samples.map(sizeOf).sort((a, b) => a.width - b.width)[2];
}

function pagesNear(pdf, index) {
  const number = Math.min(index + 1, pdf.numPages);
  const numbers = [number - 1, number, number + 1, number + 2].filter(near => near >= 1 && near <= pdf.numPages);
  return Promise.all(numbers.map(near => pdf.getPage(near)));
}
