// Joins the server's news of each build, the controls and the pages.
import { element } from "./dom.mjs";
import { connectHistory, connectKeys, connectPageBox, connectZoom, Outline } from "./navigation.mjs";
import { Pages } from "./pages.mjs";
import { articleOf, articlesOf } from "./problems.mjs";
import { Search } from "./search.mjs";
import { connectSelection } from "./selection.mjs";
import { Source } from "./source.mjs";

// kitty sends a beat every second, so this many milliseconds of silence mean that it has been suspended.
const LONGEST_SILENCE = 3500;

const pages = new Pages(element("column"), owner => new Search(owner));
const outline = new Outline(pages);
const source = new Source(pages);
connectPageBox(pages);
connectZoom(pages);
connectKeys(pages);
connectSelection(pages);

// The last that kitty said, which is null at first, and why that may be out of date.
let status = null, lossOfContact = "", silenceTimer;
// The version of the PDF in the window, and why a newer one could not take its place.
let shownVersion = "", loadingFault = "", isLoading = false;

// Returns what to say, and whether that is a fault. "Up to date" is what remains when all else is ruled out.
function describeState() {
  if (lossOfContact) return [lossOfContact, true];
  if (!status || status.isBuilding) return ["Building", false];
  if (status.errors) return [status.version ? "Failed; these are the last good pages" : "Failed", true];
  if (loadingFault) return [`Cannot show the PDF: ${loadingFault}`, true];
  if (isLoading || status.version != shownVersion) return ["Drawing", false];
  if (status.unwritten) return ["These pages are new, but the PDF could not be written", true];
  return ["Up to date", false];
}

function showState() {
  const [text, isFault] = describeState();
  element("state").textContent = text;
  element("state").classList.toggle("fault", isFault);
}

function showProblems() {
  const errors = articlesOf(status.errors, source);
  if (status.unwritten) errors.push(articleOf({ message: `The PDF could not be written: ${status.unwritten}` }));
  element("errors").replaceChildren(...errors);
  element("errors").hidden = errors.length == 0;

  const count = status.warnings?.count ?? 0;
  element("warnings").replaceChildren(...articlesOf(status.warnings, source));
  element("warnings").hidden = count == 0 || element("warned").ariaExpanded != "true";
  element("warned").textContent = count == 1 ? "1 warning" : `${count} warnings`;
  element("warned").hidden = count == 0;
}

async function showChange() {
  if (element("follow").checked && status?.change && status.version == shownVersion) await source.reveal(status.change);
}

// Builds that come while one is being drawn are passed over for the last.
async function catchUp() {
  if (isLoading || status.version == shownVersion) return;
  isLoading = true;
  loadingFault = "";
  try {
    while (status.version && status.version != shownVersion) {
      const told = status, isFirst = !shownVersion;
      const response = await fetch("document.pdf");
      const version = response.headers.get("Kitty-Version");
      await pages.show(await response.arrayBuffer(), status.isVertical);
      shownVersion = version;
      await outline.refresh();
      if (!isFirst) await showChange();
      // This PDF may be newer than the last news, and then more news is on its way.
      if (status == told) break;
    }
  } catch (error) {
    loadingFault = error.message;
  }
  isLoading = false;
  showState();
}

function takeStatus(newer) {
  const older = status;
  if (JSON.stringify(newer) == JSON.stringify(older) && !loadingFault) return;
  // The port now serves another document, to which nothing here applies.
  if (older && newer.name != older.name) return location.reload();
  if (!older) connectHistory(pages, newer.name);
  status = newer;
  source.canEdit = status.canEdit;
  document.title = status.name;
  element("name").textContent = status.name;
  if (!status.isBuilding) showProblems();
  if (older && status.sought && status.seeks != older.seeks) source.reveal(status.sought);
  catchUp();
}

function loseContact(reason) {
  clearTimeout(silenceTimer);
  lossOfContact = reason;
  showState();
}

const news = new SharedWorker("news.worker.mjs");
news.port.onmessage = ({ data }) => {
  if (data.hasStopped) return loseContact("kitty watch has stopped");
  lossOfContact = "";
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => loseContact("kitty watch does not answer"), LONGEST_SILENCE);
  if (data.status) takeStatus(data.status);
  showState();
};
news.onerror = () => loseContact("kitty watch does not answer");

element("warned").onclick = () => {
  element("warned").ariaExpanded = element("warnings").hidden;
  showProblems();
};
element("follow").checked = localStorage.getItem("follow") == "true";
element("follow").onchange = () => {
  localStorage.setItem("follow", element("follow").checked);
  showChange();
};
