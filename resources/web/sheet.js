// Labels one sheet in a browser, as the window's Label page does. It only collects: Gatehouse checks what comes back.
// Texts reach the page only as text nodes, and the page's policy would refuse anything else.

/**
 * @typedef {{label: number, name: string, note?: string, flag?: boolean, model?: boolean}} Given
 * @typedef {{id: string, members: string[], given?: Given[]}} Cluster
 * @typedef {{format: number, round: string, map_sha256: string, pass?: string, reader?: string,
 *   scale: Record<string, string>, names: string[], clusters: Cluster[]}} Sheet
 * @typedef {{id: string, label: number | null, name: string, note: string, flag: boolean, time: number}} Label
 * @typedef {{reader: string, labels: Label[]}} Book One reader's work, as the browser keeps it.
 * @typedef {{id: string, from: Partial<Label>, to: Partial<Label>}} Step
 */

/** @param {string} id */
const $ = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} text */
const folded = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} tag @param {(string | Node)[]} children */
function element(tag, children, properties = {}) {
  const node = document.createElement(tag);
  node.append(...children);
  return Object.assign(node, properties);
}

/** @type {Sheet} */
const sheet = JSON.parse($("sheet").textContent ?? "");
const pass = sheet.pass ?? "labels";
const sheetKey = `${sheet.map_sha256}/${pass}/`;
const ids = new Set(sheet.clusters.map((cluster) => cluster.id));

let reader = "";
let clusters = sheet.clusters;
let position = 0;
let wasComplete = false;
/** @type {Map<string, Label>} */
let labels = new Map();
/** @type {Step[]} */
let undoable = [];
/** @type {Step[]} */
let redoable = [];

/** @param {string} id @returns {Label} */
const labelOf = (id) => labels.get(id) ?? { id, label: null, name: "", note: "", flag: false, time: 0 };
/** @param {number} at */
const labelAt = (at) => labelOf(clusters[at].id);
/** @param {Label} label */
const lacksName = (label) => Boolean(label.label) && !label.name.trim();
/** @param {Label[]} list */
const onlyLabelled = (list) => list.filter((label) => label.label !== null && ids.has(label.id));

// Keeping the work. IndexedDB, unlike localStorage, says when a change is on disk, and lets two tabs take turns.

/** @type {Map<string, Partial<Label>>} The fields that were changed here and are not on disk yet. */
let unkept = new Map();
let writing = Promise.resolve();
let refusal = "";
let fileName = "";
let changedSinceFile = false;

/**
 * Runs `use` in one transaction, and settles once that is on disk.
 * @param {(store: IDBObjectStore) => void} use
 * @returns {Promise<unknown>}
 */
function withStore(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("gatehouse", 1);
    const patience = setTimeout(() => {
      opening.onsuccess = null;
      reject(new Error("Some browsers never answer."));
    }, 8000);
    opening.onupgradeneeded = () => opening.result.createObjectStore("books");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      clearTimeout(patience);
      try {
        const transaction = opening.result.transaction("books", "readwrite", { durability: "strict" });
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        use(transaction.objectStore("books"));
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/**
 * Takes up the later of each of `stored` and our own. What was changed here stands, field by field.
 * @param {Label[]} stored
 */
function takeUp(stored) {
  for (const theirs of stored) {
    const changed = unkept.get(theirs.id);
    const { time } = labelOf(theirs.id);
    if (changed) {
      labels.set(theirs.id, { ...theirs, ...changed, time: Math.max(time, theirs.time + 1) });
    } else if (theirs.time > time) {
      labels.set(theirs.id, theirs);
      changedSinceFile = true;
    }
  }
}

/** Reads what another tab wrote, and writes everything back, so labels that the browser has dropped return too. */
function keep() {
  writing = writing.then(async () => {
    const key = sheetKey + folded(reader);
    let batch = new Map();
    try {
      await withStore((store) => {
        const reading = store.get(key);
        reading.onsuccess = () => {
          takeUp(reading.result?.labels ?? []);
          batch = new Map(unkept);
          store.put({ reader, labels: [...labels.values()] }, key);
        };
      });
      unkept = new Map([...unkept].filter(([id, changed]) => batch.get(id) !== changed));
      refusal = "";
    } catch (error) {
      const isFull = error instanceof Error && error.name === "QuotaExceededError";
      refusal = isFull ? "This browser's storage is full." : "This browser refuses to keep your work.";
    }
    show();
  });
  return writing;
}

/**
 * The reader and the place outlast a reload, but only in this tab: the next person to open the file starts afresh.
 * @param {string[]} [place]
 * @returns {string[]}
 */
function tabMemory(place) {
  const key = sheetKey + (sheet.reader ?? "");
  try {
    if (place) sessionStorage.setItem(key, JSON.stringify(place));
    return JSON.parse(sessionStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

const wouldLoseWork = () => changedSinceFile && (unkept.size > 0 || refusal !== "");

/** @param {string} heading @param {string} detail */
function tell(heading, detail) {
  $("heading").textContent = heading;
  $("detail").textContent = detail;
  document.querySelector("dialog")?.showModal();
}

async function saveFile() {
  await Promise.race([keep(), new Promise((resolve) => setTimeout(resolve, 1000))]); // stuck storage must not stop it
  const own = [...labels.values()].filter((label) => ids.has(label.id));
  const file = { format: sheet.format, round: sheet.round, map_sha256: sheet.map_sha256, pass, reader, labels: own };
  const text = JSON.stringify(file, (_, value) => value?.toWellFormed?.() ?? value, 2);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${sheet.round}-${pass}-${folded(reader)}`.replace(/[^\p{L}\p{N}]+/gu, "-") + ".json";
  link.click();
  [fileName, changedSinceFile] = [link.download, false];
  show();
  const done = onlyLabelled(own).length;
  tell("Look in your downloads",
    `Your browser was asked to save ${link.download}, with ${done} of ${counted(ids.size, "label")}. ` +
    "Send that file, not this page, to the study's owner." +
    (done < ids.size ? " You can go on labelling, and send a newer one later." : ""));
}

async function loadFile() {
  const file = await $("file").files?.[0].text().then(JSON.parse).catch(() => null);
  $("file").value = "";
  if (file?.map_sha256 !== sheet.map_sha256 || file.pass !== pass || !Array.isArray(file.labels)) {
    tell("Nothing was loaded", "That file was not saved from this sheet.");
  } else if (folded(String(file.reader)) !== folded(reader)) {
    tell("Nothing was loaded", `That file holds the labels of ${file.reader}, and you are labelling as ${reader}.`);
  } else {
    const newer = file.labels.filter((/** @type {Label} */ label) => label.time > labelOf(label.id).time);
    for (const label of newer) {
      labels.set(label.id, { ...labelOf(label.id), ...label });
      unkept.set(label.id, labelOf(label.id));
      changedSinceFile ||= fileName !== "";
    }
    keep();
    goTo(nextWhere(0, isGap) ?? position);
    tell("The file is loaded", `It was newer than this page on ${counted(newer.length, "cluster")}.`);
  }
}

// Changing labels.

/** @param {string} id @param {Partial<Label>} fields */
function apply(id, fields) {
  labels.set(id, { ...labelOf(id), ...fields, time: Math.max(Date.now(), labelOf(id).time + 1) });
  unkept.set(id, { ...unkept.get(id), ...fields });
  changedSinceFile = true;
  keep();
}

/**
 * One step to undo. Typing joins the step before it on the same cluster.
 * @param {Partial<Label>} to
 */
function change(to, isTyping = false) {
  const before = labelAt(position);
  const from = Object.fromEntries(Object.entries(before).filter(([field]) => field in to));
  if (JSON.stringify({ ...before, ...to }) === JSON.stringify(before)) return;
  const joined = isTyping && undoable.at(-1)?.id === before.id ? undoable.pop() : undefined;
  undoable.push({ id: before.id, from: { ...from, ...joined?.from }, to: { ...joined?.to, ...to } });
  redoable = [];
  apply(before.id, to);
  show();
}

/** @param {boolean} backwards */
function retrace(backwards) {
  const step = (backwards ? undoable : redoable).pop();
  if (!step) return;
  (backwards ? redoable : undoable).push(step);
  apply(step.id, backwards ? step.from : step.to);
  goTo(clusters.findIndex((cluster) => cluster.id === step.id));
}

/** @param {number} label */
function give(label) {
  change(label === 0 ? { label, name: "" } : { label });
  if (label === 0) {
    advance();
  } else {
    $("name").focus();
    $("name").select();
  }
}

// Moving about.

/** @param {number} at */
const isGap = (at) => labelAt(at).label === null;
/** @param {number} at */
const isLooseEnd = (at) => isGap(at) || labelAt(at).flag || lacksName(labelAt(at));
const wanted = () => $("search").value.trim().toLowerCase();

/** @param {number} at */
function isMatch(at) {
  const { id, name, note } = labelAt(at);
  const words = wanted();
  return words !== "" && [id, name, note, ...clusters[at].members].some((text) => text.toLowerCase().includes(words));
}

/** From `first` on, and round again. @param {number} first @param {(at: number) => boolean} holds */
const nextWhere = (first, holds) => clusters.map((_, by) => (first + by) % clusters.length).find(holds);

/** @param {number} at */
function goTo(at) {
  position = Math.max(0, Math.min(at, clusters.length - 1));
  tabMemory([reader, clusters[position].id]);
  if (document.activeElement !== $("search")) $("texts").focus();
  $("texts").scrollTop = 0;
  showCluster();
  $("overview").children[position].scrollIntoView({ block: "nearest" });
}

function advance() {
  const gap = nextWhere(position + 1, isGap);
  const isDone = gap === undefined && (!wasComplete || position + 1 === clusters.length);
  wasComplete = gap === undefined;
  if (isDone) $("save").focus();
  else goTo(gap ?? position + 1);
}

/** The reader's own order, with the two showings of a repeated cluster kept apart. */
function ownOrder() {
  if (folded(sheet.reader ?? "") === folded(reader)) return sheet.clusters;
  let seed = 0;
  const stir = (by = 1) => (seed = (Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + by) >>> 0);
  for (const letter of sheetKey + folded(reader)) stir(letter.charCodeAt(0));
  const all = sheet.clusters.map((cluster) => ({ cluster, texts: [...cluster.members].sort().join("\n") }));
  let best = { order: all, gap: 0 };
  for (let tries = 0; tries < 200 && best.gap <= all.length / 4; ++tries) {
    const order = all.map((one) => ({ ...one, key: stir() })).sort((a, b) => a.key - b.key);
    const lastAt = new Map(order.map((one, at) => [one.texts, at]));
    const gap = Math.min(...order.map((one, at) => (lastAt.get(one.texts) ?? at) - at || all.length));
    if (gap > best.gap) best = { order, gap };
  }
  return best.order.map((one) => one.cluster);
}

// Showing.

/** @param {string} text */
function withMatches(text) {
  const pattern = new RegExp(`(${wanted().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
  return wanted() ? text.split(pattern).map((part, i) => (i % 2 ? element("mark", [part]) : part)) : [text];
}

function showCluster() {
  const { id, members, given = [] } = clusters[position];
  $("id").textContent = id;
  $("place").textContent = `${position + 1} of ${clusters.length} · ${counted(members.length, "text")}`;
  $("members").replaceChildren(...members.map((text) => element("li", withMatches(text), { dir: "auto" })));
  $("given").hidden = given.length === 0;
  $("given").replaceChildren(element("b", ["The readers disagree"]), ...given.map((one) => element("p", [
    `One said: Label ${one.label}${one.name && ` “${one.name}”`}`,
    one.flag ? ", flagged" : "",
    one.model ? ", model-labelled" : "",
    one.note ? element("i", [`Note: ${one.note}`]) : "",
  ])));
  show();
}

function showMore() {
  const { bottom } = $("texts").getBoundingClientRect();
  const below = [...$("members").children].filter((member) => member.getBoundingClientRect().bottom > bottom + 6);
  $("more").hidden = below.length === 0;
  $("more").textContent = `↓ ${below.length} more`;
}

/** The names that settlers were given, then the reader's own, the latest first, then those of earlier rounds. */
function showOffers() {
  const { id, given = [] } = clusters[position];
  const own = [...labels.values()].filter((label) => label.label && label.id !== id).sort((a, b) => b.time - a.time);
  const names = [...[...given, ...own].map((one) => one.name.trim()), ...sheet.names];
  const typed = $("name").selectionStart === $("name").selectionEnd ? folded($("name").value) : "";
  const seen = new Set([""]);
  const offers = (document.activeElement === $("name") ? names : [])
    .filter((name) => !seen.has(folded(name)) && seen.add(folded(name)))
    .filter((name) => typed.split(" ").every((word) => folded(name).includes(word)))
    .sort((a, b) => Number(folded(b).startsWith(typed)) - Number(folded(a).startsWith(typed)));
  $("offers").replaceChildren(...offers.map((name) => element("div", [name], { role: "option" })));
  $("name").ariaExpanded = String(offers.length > 0);
}

const chosenOffer = () => [...$("offers").children].findIndex((offer) => offer.ariaSelected === "true");

/** @param {number} index */
function takeOffer(index) {
  const offers = [...$("offers").children];
  const taken = offers[Math.max(0, Math.min(index, offers.length - 1))];
  offers.forEach((offer) => (offer.ariaSelected = String(offer === taken)));
  taken?.scrollIntoView({ block: "nearest" });
  if (taken) change({ name: taken.textContent ?? "" }, true);
}

function showOverview() {
  const cells = /** @type {HTMLElement[]} */ ([...$("overview").children]);
  cells.forEach((cell, at) => {
    const label = labelAt(at);
    const marks = Object.entries({ flagged: label.flag, unnamed: lacksName(label), match: isMatch(at) });
    const classes = marks.filter(([, holds]) => holds).map(([mark]) => mark);
    const title = [label.id, `${label.label ?? "No label"} ${label.name}`, label.note, ...classes].join("\n").trim();
    if (cell.title !== title) {
      Object.assign(cell, { title, ariaLabel: title, className: classes.join(" ") });
      cell.textContent = cell.dataset.label = String(label.label ?? "");
    }
    cell.ariaCurrent = at === position ? "true" : null;
  });
  $("found").textContent = wanted() && `in ${counted($("overview").querySelectorAll(".match").length, "cluster")}`;
}

function howToSend() {
  if (!fileName) return "Every cluster has a label. Now save the file, and send it to the study's owner.";
  return changedSinceFile
    ? "The file that you saved lacks your latest changes. Save it again, and send the newer one."
    : `Send ${fileName} from your downloads to the study's owner. If you saved it twice, send the newer one.`;
}

function showProgress() {
  const own = clusters.map((_, at) => labelAt(at));
  const times = onlyLabelled(own).map((label) => label.time).sort((a, b) => a - b);
  const left = own.length - times.length;
  const reads = times.slice(1).map((time, i) => (time - times[i]) / 60000).filter((read) => read < 10); // no breaks
  const minutes = Math.round(reads.sort((a, b) => a - b)[reads.length >> 1] * left);
  const flagged = own.filter((label) => label.flag).length;
  const unnamed = own.filter(lacksName).length;
  $("progress").textContent = left ? `${times.length} of ${own.length} labelled` : `✓ All ${own.length} labelled`;
  $("outlook").textContent = [
    left && reads.length >= 3 && (minutes ? `about ${minutes} min left` : "under a minute left"),
    flagged && `${flagged} flagged`,
    !left && unnamed && `${unnamed} without a name`,
  ].filter(Boolean).join(" · ");
  $("save").classList.toggle("primary", (!left && (changedSinceFile || !fileName)) || refusal !== "");
  $("sending").hidden = left > 0;
  if ($("sending").textContent !== howToSend()) $("sending").textContent = howToSend();
  const state = unkept.size > 0 ? "Keeping…" : "✓ Kept in this browser";
  $("kept").textContent = refusal ? "✗ Not kept" : labels.size > 0 ? state : "";
  $("kept").className = refusal ? "alarm" : "muted";
  $("failure").hidden = !refusal;
  $("why").textContent = `${refusal} Save the file before you close this page; “Load” goes on from it later.`;
}

function show() {
  const shown = labelAt(position);
  for (const label of [0, 1, 2]) $(`label${label}`).ariaPressed = String(shown.label === label);
  if (!shown.label && document.activeElement === $("name")) $("texts").focus();
  $("name").disabled = !shown.label;
  $("name").placeholder = shown.label ? "Name it, then press Enter" : "1 and 2 get a name";
  for (const field of /** @type {const} */ (["name", "note"])) {
    if ($(field).value !== shown[field]) $(field).value = shown[field];
  }
  $("flag").ariaPressed = String(shown.flag);
  $("undo").disabled = undoable.length === 0;
  $("redo").disabled = redoable.length === 0;
  showOverview();
  showProgress();
  showMore();
}

// Keys.

/** @type {Record<string, () => void>} */
const plainKeys = {
  0: () => give(0),
  1: () => give(1),
  2: () => give(2),
  f: () => change({ flag: !labelAt(position).flag }),
  n: () => $("note").focus(),
  u: () => goTo(nextWhere(position + 1, isLooseEnd) ?? position),
  "/": () => $("search").focus(),
  arrowleft: () => goTo(position - 1),
  arrowright: () => goTo(position + 1),
};

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(event) {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (event.altKey) return undefined; // AltGr, which types a letter
    if (key === "f") return plainKeys["/"];
    if (key === "s") return saveFile; // the browser would save the page, which holds no labels
    const retraces = ["z", "y"].includes(key) && target !== $("search");
    return retraces ? () => retrace(key === "z" && !event.shiftKey) : undefined;
  }
  if (key === "enter" && target === $("search")) return () => goTo(nextWhere(position + 1, isMatch) ?? position);
  if (key === "escape" || (key === "enter" && target === $("note"))) {
    return () => {
      if (target === $("texts")) $("search").value = "";
      $("texts").focus();
      showCluster();
    };
  }
  if (key === "enter") return target instanceof HTMLButtonElement ? undefined : advance;
  if (target === $("name")) {
    if (key === "arrowdown" || key === "arrowup") return () => takeOffer(chosenOffer() + (key === "arrowup" ? -1 : 1));
    const { value, selectionStart, selectionEnd } = $("name");
    const offer = $("offers").firstChild?.textContent ?? value;
    const completes = key === "tab" && !event.shiftKey && value && selectionStart === selectionEnd;
    return completes && chosenOffer() < 0 && offer !== value ? () => takeOffer(0) : undefined;
  }
  if (target instanceof HTMLInputElement || event.altKey) return undefined;
  // Some keyboards need Shift for a digit, and some have no Latin letters: there, the key's place counts.
  const byPlace = /^[!-~]$/.test(key) && key !== "&" ? "" : event.code.replace(/^(Digit|Key)/, "").toLowerCase();
  return plainKeys[key] ?? plainKeys[byPlace];
}

let heldKey = "";

/** @param {KeyboardEvent} event */
function onKey(event) {
  if ($("work").hidden || $("message").hasAttribute("open") || event.isComposing || event.keyCode === 229) return;
  // A key that is held down must not label clusters that nobody has read, or type into the field that it opened.
  if (event.repeat && event.key === heldKey) {
    event.preventDefault();
    return;
  }
  const action = actionFor(event);
  heldKey = action && !event.key.startsWith("Arrow") ? event.key : "";
  if (action) event.preventDefault();
  action?.();
}

// Starting.

/** @param {string} name */
async function start(name, placeId = "") {
  if ($("welcome").hidden && reader) return;
  $("welcome").hidden = true;
  if (folded(name) !== folded(reader)) {
    await writing;
    [labels, unkept, undoable, redoable, fileName] = [new Map(), new Map(), [], [], ""];
  }
  reader = name.trim();
  clusters = ownOrder();
  $("reader").textContent = `Reader: ${reader}`;
  $("overview").replaceChildren(
    ...clusters.map((_, at) => element("button", [], { tabIndex: -1, onclick: () => goTo(at) })));
  $("overview").style.maxWidth = `${32 + 60 * clusters.length}px`;
  await keep();
  const gap = nextWhere(0, isGap);
  const place = clusters.findIndex((cluster) => cluster.id === placeId);
  wasComplete = gap === undefined;
  $("work").hidden = false;
  goTo(place < 0 ? gap ?? 0 : place);
}

async function welcome() {
  /** @type {Book[]} */
  let books = [];
  const canKeep = await withStore((store) => {
    const reading = store.getAll(IDBKeyRange.bound(sheetKey, `${sheetKey}\uffff`));
    reading.onsuccess = () => (books = reading.result);
  }).then(() => true, () => false);
  $("promise").textContent = canKeep
    ? "Nothing is sent anywhere. Your labels are kept in this browser as you go, unless this is a private window or " +
      "you clear its data. At the end you save one file to send back."
    : "This browser refuses to keep your work, so save the file before you close this page, or use another browser.";
  $("promise").className = canKeep ? "muted" : "alarm";
  $("earlier").replaceChildren(...books.filter((book) => book.labels.length > 0).map((book) => element(
    "button", [`I am ${book.reader}: go on from ${onlyLabelled(book.labels).length} of ${ids.size}`],
    { type: "button", onclick: () => start(book.reader) })));
  $("person").value = reader ? "" : sheet.reader ?? "";
  $("welcome").hidden = false;
  $("person").focus();
  $("person").select();
}

async function changeReader() {
  await keep();
  if (wouldLoseWork()) {
    tell("Save the file first", `${refusal} The labels of ${reader} are only on this page.`);
    return;
  }
  tabMemory([]);
  $("work").hidden = true;
  welcome();
}

document.title = $("round").textContent = `Round “${sheet.round}”`;
$("task").textContent = counted(ids.size, "cluster") + (pass === "settled"
  ? " on which readers disagree. Read each, and settle its label."
  : " of short texts. Read each, and say whether its texts share something that you can name.");
if (/Mac|iPad/.test(navigator.userAgent)) $("undoKeys").textContent = "⌘Z";
$("scale").append(...[2, 1, 0].map((label) => element(
  "button", [element("kbd", [String(label)]), sheet.scale[label]], { id: `label${label}` })));

const clicks = {
  label0: plainKeys[0], label1: plainKeys[1], label2: plainKeys[2], flag: plainKeys.f, loose: plainKeys.u,
  back: plainKeys.arrowleft, skip: plainKeys.arrowright, next: advance,
  undo: () => retrace(true), redo: () => retrace(false),
  save: saveFile, load: () => $("file").click(), retry: keep, reader: changeReader,
  close: () => document.querySelector("dialog")?.close(),
  more: () => $("texts").scrollBy({ top: $("texts").clientHeight * 0.85, behavior: "smooth" }),
  fold: () => ($("fold").ariaExpanded = String($("work").classList.toggle("unfolded"))),
};
for (const [id, action] of Object.entries(clicks)) {
  $(id).onclick = action;
  $(id).onmousedown = (event) => event.preventDefault(); // the keys go on working where they were
}
// These move on, or move what lies under the thumb: the second tap of a double one must not label anything unread.
for (const id of /** @type {const} */ (["label0", "label1", "label2", "next"])) {
  $(id).onclick = (event) => event.detail < 2 && clicks[id]();
}
$("offers").onmousedown = (event) => event.preventDefault();
$("offers").onclick = (event) => {
  const index = [...$("offers").children].findIndex((offer) => offer === event.target);
  if (index < 0 || event.detail > 1) return;
  takeOffer(index);
  advance();
};
$("name").oninput = () => {
  change({ name: $("name").value }, true);
  showOffers();
};
$("name").onblur = showOffers;
$("name").onfocus = () => {
  $("name").select();
  showOffers();
};
$("note").oninput = () => change({ note: $("note").value }, true);
$("search").oninput = showCluster;
$("file").onchange = loadFile;
$("texts").onscroll = showMore;
new ResizeObserver(showMore).observe($("texts"));
$("welcome").onsubmit = (event) => {
  event.preventDefault();
  start($("person").value);
};
addEventListener("keydown", onKey);
for (const type of ["focus", "visibilitychange"]) addEventListener(type, () => $("work").hidden || keep());
addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());

$("preview").hidden = true;
const [lastReader, lastPlace] = tabMemory();
if (lastReader) start(lastReader, lastPlace);
else welcome();
