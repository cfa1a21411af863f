"use strict";
// The repository's words reach the page only as text nodes, never as markup.
const PAGE_SIZE = 50;
const IN_DISPUTE = ["error", "warning", "contested"];
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const text = (index) => data.texts[index];
const grouped = (number) => number.toLocaleString("en");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function withCode(sentence) {
  return sentence.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", "", part) : part));
}

function badge(name) {
  return element("span", `badge ${name.replaceAll(" ", "-")}`, name);
}

function readClaim(row) {
  const [rank, path, line, rule, section, before, words, after, found, remarks, evidence, votes] = row;
  return {
    rank, line,
    standing: data.standings[rank],
    path: text(path), rule: text(rule), section: text(section),
    before: text(before), words: text(words), after: text(after),
    found: text(found), remarks: text(remarks),
    evidence: evidence.map((item) => item.map(text)),
    votes: (votes ?? []).map(text),
  };
}

function card(claim) {
  const place = claim.line ? `${claim.path}:${claim.line}` : claim.path;
  const docSide = element("div", "doc",
    element("small", "", claim.section ? `${place} · ${claim.section}` : place),
    element("pre", "", claim.before, element("mark", "", claim.words), claim.after));
  const codeSide = element("div", "code");
  for (const [origin, content] of claim.evidence) {
    codeSide.append(element("small", "", origin),
      content ? element("pre", "", content) : element("pre", "muted", "No single line to show."));
  }
  if (!claim.evidence.length) {
    codeSide.append(element("small", "", "Evidence"), element("pre", "muted", "No line to show."));
  }
  const made = element("article", claim.standing,
    element("span", "rule", claim.rule),
    element("h3", "", badge(claim.standing), ...withCode(claim.found)),
    element("div", "sides", docSide, codeSide),
    ...[claim.remarks, ...claim.votes].map((line) => element("small", "", ...withCode(line))));
  made.tabIndex = -1;
  return made;
}

function setUpClaims() {
  const claims = data.claims.map(readClaim).sort((a, b) => a.rank - b.rank);
  const paths = new Set(data.paths.map(text));
  const form = byId("filters"), list = byId("claims"), more = byId("more-claims");
  const boxes = [...form.querySelectorAll("[name=verdict]")];
  let matching = [];

  function showMore() {
    const first = list.childElementCount;
    list.append(...matching.slice(first, first + PAGE_SIZE).map(card));
    const left = matching.length - list.childElementCount;
    more.hidden = !left;
    more.textContent = `Show ${Math.min(left, PAGE_SIZE)} more of ${grouped(left)}`;
    return list.children[first];
  }

  function filter() {
    const rule = form.elements.rule.value, file = form.elements.file.value.trim();
    const inFile = paths.has(file) && form.dataset.exact === file
      ? (path) => path === file
      : (path) => path.toLowerCase().includes(file.toLowerCase());
    const candidates = claims.filter((claim) => (!rule || claim.rule === rule) && inFile(claim.path));
    for (const box of boxes) {
      const count = candidates.filter((claim) => claim.standing === box.value).length;
      box.nextElementSibling.textContent = grouped(count);
    }
    const wanted = boxes.filter((box) => box.checked).map((box) => box.value);
    matching = candidates.filter((claim) => !wanted.length || wanted.includes(claim.standing));
    byId("matches").textContent = `${grouped(matching.length)} of ${grouped(claims.length)} claims`;
    list.replaceChildren();
    showMore();
  }

  for (const box of boxes) box.checked = IN_DISPUTE.includes(box.value);
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => showMore().focus());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === form.elements.file) return;
    event.preventDefault();
    form.elements.file.focus();
  });
  filter();

  return function showClaimsOf(path) {
    form.reset();
    form.elements.file.value = form.dataset.exact = path;
    filter();
    byId("claims-title").focus();
    byId("claims-title").scrollIntoView();
  };
}

function sectionTable(sections) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const table = element("table", "", row("th", ["Section", "Status", "Confidence", "Claims"]));
  for (const [title, status, confidence, claims, overlooked] of sections) {
    const name = (text(title) || "(top)") + (overlooked ? " (a claim was overlooked at first)" : "");
    table.append(row("td", [name, badge(data.statuses[status]), confidence ?? "", claims]));
  }
  return table;
}

function setUpCoverage(showClaimsOf) {
  const rows = [...document.querySelectorAll("#coverage details")];
  rows.forEach((row, index) => row.addEventListener("toggle", () => {
    const button = element("button", "", "Show its claims");
    button.addEventListener("click", () => showClaimsOf(text(data.paths[index])));
    row.append(element("div", "sections", sectionTable(data.sections[index]), button));
  }, { once: true }));
  byId("all-documents")?.addEventListener("click", (event) => {
    const hidden = rows.filter((row) => row.hidden);
    for (const row of hidden) row.hidden = false;
    event.target.remove();
    hidden[0].firstElementChild.focus();
  });
}

function setUpTheme() {
  const button = byId("theme");
  button.ariaPressed = matchMedia("(prefers-color-scheme: dark)").matches;
  button.addEventListener("click", () => {
    const dark = button.ariaPressed !== "true";
    button.ariaPressed = dark;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  });
}

setUpTheme();
if (data.claims.length) setUpCoverage(setUpClaims());
byId("without-script")?.remove();
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
