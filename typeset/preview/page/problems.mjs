// Shows errors and warnings, each with links to its places.
import { create, createLink } from "./dom.mjs";
import { nameOf } from "./source.mjs";

// A fault may be in thousands of places, and those beyond these wait for a click.
const FIRST_PLACES = 4;

export function articlesOf(problems, source) {
  const articles = (problems?.list ?? []).map(problem => articleOf(problem, source));
  if (problems?.unlisted) articles.push(create("article", {}, `and ${problems.unlisted} more`));
  return articles;
}

export function articleOf({ message, count = 1, places = [], before = "", after = "", notes = [], fix }, source) {
  const article = create("article", {}, create("p", {}, create("strong", {}, message)));
  if (count > 1) article.firstChild.append(` (${count} times)`);
  article.append(linksTo(places.filter(place => place.file || place.page), count, source));
  if (before || after) article.append(excerptOf(before, after));
  for (const note of notes) {
    article.append(create("p", {}, ...(note.file ? [linkTo(note, source), ": "] : []), note.message));
  }
  if (fix) article.append(create("p", {}, `Fix: ${fix}`));
  return article;
}

function linksTo(places, count, source) {
  const links = places.map(place => linkTo(place, source));
  const line = create("p", { className: "places" }, ...links.slice(0, FIRST_PLACES));
  if (links.length > FIRST_PLACES) {
    const unlisted = count > links.length ? [`and ${count - links.length} more`] : [];
    line.append(createLink(`and ${count - FIRST_PLACES} more`, () => line.replaceChildren(...links, ...unlisted)));
  }
  return line;
}

// A place without a page can only be opened in the editor.
function linkTo(place, source) {
  const parts = [];
  if (place.page) parts.push(`page ${place.label || `#${place.page}`}`);
  if (place.file) parts.push(nameOf(place));
  return createLink(parts.join(", "), ({ ctrlKey, metaKey }) => {
    const wantsEditor = !place.page || place.file && (ctrlKey || metaKey);
    return wantsEditor ? source.edit(place) : source.seekFault(place);
  });
}

function excerptOf(before, after) {
  const [first] = new Intl.Segmenter().segment(after);
  const marked = first?.segment ?? "";
  const caret = create("span", { className: "caret" }, marked || " ");
  return create("pre", {}, before.trimStart(), caret, after.slice(marked.length));
}
