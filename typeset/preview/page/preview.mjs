// Joins the server's news of each build, the controls and the pages.
import { Pages } from "./pages.mjs";

const element = id => document.getElementById(id);
const pages = new Pages(element("pages"));
const counted = (count, noun) => `${count} ${noun}${count == 1 ? "" : "s"}`;

let status = {}, shownVersion = "", isLoading = false, showsWarnings = false;

function setState(text, isFault) {
  element("state").textContent = text;
  element("state").classList.toggle("fault", isFault);
}

function showStatus() {
  const { name, version, errors = [], warnings = [] } = status;
  document.title = element("name").textContent = name;
  element("errors").textContent = errors.join("\n");
  element("errors").hidden = !errors.length;
  element("warnings").textContent = warnings.join("\n");
  element("warnings").hidden = !warnings.length || !showsWarnings;
  element("warned").textContent = counted(warnings.length, "warning");
  element("warned").hidden = !warnings.length;
  element("warned").ariaExpanded = showsWarnings;
  if (errors.length) setState(version ? "Failed; these are the last good pages" : "Failed", true);
  else setState(version ? "Up to date" : "Building", false);
}

// Builds that come while one is being drawn are passed over for the last.
async function catchUp() {
  if (isLoading) return;
  isLoading = true;
  try {
    while (status.version && status.version != shownVersion) {
      const { version } = status, response = await fetch("document.pdf");
      await pages.show(await response.arrayBuffer());
      shownVersion = version;
      element("count").textContent = pages.count;
    }
  } catch (error) {
    setState(`Cannot show the PDF: ${error.message}`, true);
  }
  isLoading = false;
}

const events = new EventSource("events");
events.onerror = () => setState("kitty watch has stopped", true);
events.onmessage = event => {
  const { name } = status;
  status = JSON.parse(event.data);
  if (status.name != name) pages.view = JSON.parse(sessionStorage.getItem(status.name)) ?? {};
  showStatus();
  catchUp();
};

pages.onMove = () => {
  sessionStorage.setItem(status.name, JSON.stringify(pages.view));
  if (document.activeElement != element("number")) element("number").value = pages.current + 1;
};
element("number").onchange = event => {
  pages.goTo((parseInt(event.target.value) || 1) - 1);
  element("pages").focus();
};
element("warned").onclick = () => {
  showsWarnings = !showsWarnings;
  showStatus();
};
element("smaller").onclick = () => pages.zoomBy(1 / 1.2);
element("larger").onclick = () => pages.zoomBy(1.2);
element("fit").onclick = () => pages.zoomBy(null);
