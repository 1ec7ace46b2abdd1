// Searching all the pages, with pdf.js's controller.
import { element, onSubmit } from "./dom.mjs";
import { FindState, PDFFindController } from "./pdfjs.mjs";

// These scripts have no spaces, but pdf.js sees one at the end of a line and wherever ruby has spread a word.
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\uff00-\uffef]/u;
const ACCENTS = "[\\u0300-\\u036f]*";

// Returns the pattern of a query in pdf.js's text of a page. Both have their accents apart from their letters.
function patternOf(query) {
  const characters = [...query.replace(new RegExp(ACCENTS, "g"), "").replace(/\s+/g, " ")];
  const parts = characters.map((character, i) => {
    const next = characters[i + 1];
    if (character == " ") return " +";
    // pdf.js drops a hyphen that ends a line, even if it belongs to the word.
    if (character == "-" && i > 0 && next) return "-? ?";
    const literal = RegExp.escape(character) + ACCENTS;
    // A kana with a voicing mark is another letter.
    if (!next) return `${literal}(?![\\u3099\\u309a])`;
    if (UNSPACED.test(character) || UNSPACED.test(next)) return `${literal} *`;
    // A line may end within a word at a hyphen, or after a dash or a slash.
    return /\p{P}/u.test(character) ? `${literal} ?` : `${literal}(?:[-\\u00ad] ?)?`;
  });
  return new RegExp(parts.join(""), "giu");
}

export class Search extends PDFFindController {
  #pages;
  // False while the matches are only being found anew after a build, which must not move the reader.
  #mayMove = false;

  constructor(pages) {
    // The controller turns the pages through this.
    const turnTo = number => this.#turnTo(number);
    const linkService = {
      get pagesCount() { return pages.links.pagesCount; },
      get page() { return pages.links.page; },
      set page(number) { turnTo(number); },
    };
    super({ linkService, eventBus: pages.events });
    this.#pages = pages;
    this.#connectControls();
  }

  #connectControls() {
    const box = element("query"), { events, column } = this.#pages;
    box.oninput = () => this.#find("");
    onSubmit(element("search"), () => this.#find("again"));
    element("earlier").onclick = () => this.#find("again", true);
    box.onkeydown = event => {
      if (event.isComposing) return;
      if (event.key == "Enter" && event.shiftKey) {
        event.preventDefault();
        this.#find("again", true);
      } else if (event.key == "Escape") {
        box.value = "";
        this.#find("");
        column.focus();
      }
    };
    // The browser's own search would see only the pages that are drawn.
    addEventListener("keydown", event => {
      const withCommand = event.ctrlKey || event.metaKey, key = event.key?.toLowerCase();
      if (withCommand && key == "f") {
        event.preventDefault();
        box.focus();
        box.select();
      } else if (withCommand && key == "g" || key == "f3") {
        event.preventDefault();
        this.#find("again", event.shiftKey);
      }
    });
    events.on("updatefindmatchescount", news => this.#showCount(news));
    events.on("updatefindcontrolstate", news => this.#showCount(news));
  }

  // The viewer calls this with each new PDF.
  setDocument(pdf) {
    super.setDocument(pdf);
    if (pdf && element("query").value) {
      this.#find("");
      this.#mayMove = false;
    }
  }

  match(query, pageText) {
    return Array.from(pageText.matchAll(patternOf(query)), found => ({ index: found.index, length: found[0].length }));
  }

  scrollMatchIntoView(match) {
    if (!this.#mayMove) return;
    const { column, viewer } = this.#pages, before = column.scrollTop;
    super.scrollMatchIntoView(match);
    // A page that fits the window is shown whole.
    const fits = viewer.getPageView(match.pageIndex).div.offsetHeight <= column.clientHeight;
    if (fits && column.scrollTop != before) this.#pages.place = { index: match.pageIndex, share: 0 };
  }

  #turnTo(number) {
    if (this.#mayMove && !this.onIsPageVisible(number)) this.#pages.place = { index: number - 1, share: 0 };
  }

  #find(type, findPrevious = false) {
    this.#mayMove = true;
    const query = element("query").value.trim();
    this.#pages.events.dispatch("find", { type, query, findPrevious, highlightAll: true });
  }

  #showCount({ state, matchesCount: { current, total } }) {
    let text = total > 0 ? `${current} of ${total}` : "Searching";
    if (state == FindState.NOT_FOUND) text = "Not found";
    element("matches").textContent = element("query").value.trim() ? text : "";
  }
}
