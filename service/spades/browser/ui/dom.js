// Builds elements. A string child always becomes a text node, so a player's name can never be markup.

/** el("button.primary", { onclick }, "Play"). The attributes are optional, and falsy children are left out. */
export function el(selector, ...parts) {
  return build((tag) => document.createElement(tag), selector, parts);
}

export function svg(selector, ...parts) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, parts);
}

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, ...parts);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** One child for each key, in order. A child that stays is not touched, so it keeps its focus and animation. */
export function keepChildren(parent, keys, create) {
  for (const child of [...parent.children]) if (!keys.includes(child.dataset.key)) child.remove();
  keys.forEach((key, place) => {
    if (parent.children[place]?.dataset.key === key) return;
    const child = [...parent.children].find((each) => each.dataset.key === key) ?? create(key, place);
    child.dataset.key = key;
    parent.insertBefore(child, parent.children[place] ?? null);
  });
}

export function icon(id) {
  return svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#${id}` }));
}

export function iconButton(name, label, onclick) {
  return el("button.tool", { "aria-label": label, title: label, onclick }, icon(`icon-${name}`));
}

/** Puts a screen on the page, with its own buttons in the header. A focused title is read out. */
export function mount(screen, ...tools) {
  fill(document.querySelector("main"), screen);
  fill(document.querySelector("#screen-tools"), tools);
  screen.querySelector("h1[tabindex]")?.focus({ preventScroll: true });
}
