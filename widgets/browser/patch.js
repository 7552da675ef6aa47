// Patches the DOM to match a scene's nodes with minimal changes. Strings are never parsed as HTML.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const appliedAttributes = new WeakMap();

export function patchChildren(element, content) {
  const nodes = typeof content === "string" ? [content] : content;
  let current = element.firstChild;
  for (const node of nodes) {
    const isReusable =
      typeof node === "string" ? current?.nodeType === 3 : current?.localName === node[0];
    if (!isReusable) {
      const created = createNode(element, node);
      if (current) current.replaceWith(created);
      else element.append(created);
      current = created;
    }
    if (typeof node !== "string") {
      const isNumber = "data-readout" in node[1] || "data-number" in node[1];
      // Children first: a select's value needs its options.
      patchChildren(current, isNumber ? groupThousands(node[2][0]) : node[2]);
      patchAttributes(current, node[1]);
    } else if (current.data !== node) {
      current.data = node;
    }
    current = current.nextSibling;
  }
  while (current) {
    const extra = current;
    current = current.nextSibling;
    extra.remove();
  }
}

function createNode(parent, node) {
  if (typeof node === "string") return document.createTextNode(node);
  return document.createElementNS(node[0] === "math" ? MATHML : parent.namespaceURI, node[0]);
}

// Prerendered elements have attributes that no patch applied.
const readAttributes = (element) =>
  Object.fromEntries(element.getAttributeNames().map((name) => [name, undefined]));

function patchAttributes(element, attributes) {
  const previous = appliedAttributes.get(element) ?? readAttributes(element);
  for (const name in previous) if (!(name in attributes)) element.removeAttribute(name);
  for (const name in attributes) {
    if (previous[name] === attributes[name]) continue;
    element.setAttribute(name, attributes[name]);
    if (name === "value") element.value = attributes[name];
  }
  appliedAttributes.set(element, attributes);
}

// Wrap each group of thousands of a long number in a span. The stylesheet draws the separators,
// so that the element's text remains a number.
export function groupThousands(content) {
  const match = typeof content === "string" && /^(-?\d{5,})(\.\d+)?$/.exec(content);
  if (!match) return content;
  const [first, ...groups] = match[1].split(/\B(?=(?:\d{3})+$)/);
  const spans = groups.map((digits) => ["span", { class: "thousands" }, [digits]]);
  return [first, ...spans, match[2] ?? ""];
}

export function assignIfChanged(target, property, value) {
  if (target[property] !== value) target[property] = value;
}
