// Small helpers for the page. Text only ever goes in as text.

export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function makeButton(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = make("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export interface Sketch {
  width: number;
  height: number;
  path: string;
}

/** A button with a picture of a pattern. */
export function makeCard(sketch: Sketch, title: string, note: string, onClick: () => void): HTMLButtonElement {
  // Small objects share one scale, so that a block looks smaller than a pulsar.
  const side = Math.max(sketch.width, sketch.height, 64);
  const viewBox = `${(sketch.width - side) / 2} ${(sketch.height - side) / 2} ${side} ${side}`;
  const picture = svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d: sketch.path }));
  const card = makeButton("card", onClick, picture, make("b", "", title), make("small", "", note));
  card.title = title;
  return card;
}

/** Leaves the node alone if nothing changes, which spares layout and screen readers. */
export function setText(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

export function setPressed(target: Element, isPressed: boolean): void {
  if (target.getAttribute("aria-pressed") !== String(isPressed)) target.setAttribute("aria-pressed", String(isPressed));
}

const shownValues = new WeakMap<Element, string>();

/** Shows the lab's value when that changes, and otherwise keeps what is being typed or dragged. */
export function setValue(target: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (shownValues.get(target) !== value && !target.matches(":active")) {
    shownValues.set(target, value);
    target.value = value;
  }
}

export function context(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const found = canvas.getContext("2d");
  if (!found) throw new Error("this browser cannot draw on a canvas");
  return found;
}
