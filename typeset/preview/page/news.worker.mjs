// Listens to kitty for all the tabs, since a browser allows them only six connections between them.
const events = new EventSource("events");
// Each tab is told through its own port. It could miss what is broadcast just as it joins a channel.
const tabs = [];
let latest = null;

function sendToAll(news) {
  for (const tab of tabs) tab.postMessage(news);
}

function tell(news) {
  latest = news;
  sendToAll(news);
}

events.onmessage = event => tell({ status: JSON.parse(event.data) });
events.onerror = () => tell({ hasStopped: true });
events.addEventListener("beat", () => sendToAll({ isBeat: true }));

self.onconnect = ({ ports: [tab] }) => {
  tabs.push(tab);
  // A new tab has missed the last news.
  if (latest) tab.postMessage(latest);
};
