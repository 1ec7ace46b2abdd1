// Listens to kitty for all the tabs, since a browser allows them only six connections between them.
const tabs = new BroadcastChannel("news");
const events = new EventSource("events");
let latest = null;

function tell(news) {
  latest = news;
  tabs.postMessage(news);
}

events.onmessage = event => tell({ status: JSON.parse(event.data) });
events.onerror = () => tell({ hasStopped: true });
events.addEventListener("beat", () => tabs.postMessage({ isBeat: true }));

// A new tab has missed the last news.
self.onconnect = () => latest && tabs.postMessage(latest);
