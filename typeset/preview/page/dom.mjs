// What the parts of the page share for finding and making elements.

export const element = id => document.getElementById(id);

export function create(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Makes a link that does something in place of leading somewhere.
export function createLink(text, act) {
  const onclick = event => {
    event.preventDefault();
    act(event);
  };
  return create("a", { href: "#", onclick }, text);
}

export function onSubmit(form, act) {
  form.onsubmit = event => {
    event.preventDefault();
    act();
  };
}
