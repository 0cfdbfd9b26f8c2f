"use strict";
const byId = id => document.getElementById(id);
const articles = [...document.querySelectorAll("article")];
const NAMES = { "♔": "King ", "♕": "Queen ", "♖": "Rook ", "♗": "Bishop ", "♘": "Knight " };
// The open game: its start and then its moves, each with the node before it and those after it.
let nodes, current, flipped;

function openGame(article) {
  articles.forEach(other => { other.hidden = other !== article; });
  nodes = [article, ...article.querySelectorAll(".move")].map(element => ({ element, children: [] }));
  for (const node of nodes.slice(1)) {
    node.parent = nodes[node.element.dataset.after];
    node.parent.children.push(node);
    node.element.onclick = () => show(node);
  }
  flipped = "flipped" in article.dataset;
  show(nodes[0]);
}

// Columns and rows count from the top left, as White sees the board.
const corner = (column, row) => [column, row].map(step => 100 * (flipped ? 7 - step : step));
const cornerOf = square => corner(square.charCodeAt(0) - 97, 8 - square[1]);
const use = (id, [x, y]) => `<use href="#${id}" x="${x}" y="${y}"/>`;

function draw({ pieces, moved, check, shapes }) {
  let svg = use(flipped ? "black" : "white", [0, 0]);
  for (const square of moved?.split(" ") ?? []) svg += use("moved", cornerOf(square));
  if (check) svg += use("check", cornerOf(check));
  [...pieces.replace(/\d/g, run => ".".repeat(run)).replaceAll("/", "")].forEach((letter, cell) => {
    const role = letter.toUpperCase();
    if (letter !== ".") svg += use((letter === role ? "w" : "b") + role, corner(cell % 8, cell >> 3));
  });
  byId("board").innerHTML = `${svg}<g transform="rotate(${flipped ? 180 : 0} 400 400)">${shapes ?? ""}</g>`;
}

function glide(moved) {
  if (!moved || matchMedia("(prefers-reduced-motion)").matches) return;
  const [[fromX, fromY], [x, y]] = moved.split(" ").map(cornerOf);
  const piece = [...byId("board").querySelectorAll(`use[x="${x}"][y="${y}"]`)].pop();
  const start = { transform: `translate(${fromX - x}px, ${fromY - y}px)` };
  piece.animate([start, { transform: "none" }], { duration: 180, easing: "ease-in-out" });
}

function show(node) {
  if (!node) return;
  const { element, parent, children } = node;
  draw(element.dataset);
  if (parent === current) glide(element.dataset.moved);
  current?.element.removeAttribute("aria-current");
  current = node;
  element.setAttribute("aria-current", "true");
  if (parent) element.scrollIntoView({ block: "nearest" });
  else document.querySelector("main").scrollTop = 0;
  byId("spoken").textContent = parent ? element.textContent.replace(/[♔-♘]/g, sign => NAMES[sign]) : "Start";
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", !parent);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", !children.length);
}

function showAlternative(step) {
  const choices = current.parent?.children ?? [];
  show(choices[choices.indexOf(current) + step]);
}

const actions = {
  first: () => show(nodes[0]),
  back: () => show(current.parent),
  forward: () => show(current.children[0]),
  last() {
    let node = current;
    while (node.children.length) node = node.children[0];
    show(node);
  },
  flip() {
    flipped = !flipped;
    draw(current.element.dataset);
  },
};
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.forward, End: actions.last,
  ArrowUp: () => showAlternative(-1), ArrowDown: () => showAlternative(1), f: actions.flip,
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = event => {
  const choosing = event.target === byId("games") && ["ArrowUp", "ArrowDown"].includes(event.key);
  if (!keys[event.key] || choosing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
};
const openChosen = () => openGame(articles[byId("games")?.selectedIndex ?? 0]);
byId("games")?.addEventListener("change", openChosen);
document.querySelector("nav").hidden = false;
openChosen();
