// The page's whole state is its address, so any view can be shared, and Back undoes a change.
// An open sample has one entry in the history, above its grid's, however far one steps or zooms.

const OF_SAMPLE = ["sample", "picture", "layers", "panels", "zoom"];
const CLOSED = Object.fromEntries(OF_SAMPLE.map((name) => [name, ""]));
const WRITE_AFTER = 150; // milliseconds; browsers refuse to rewrite the history many times a second

let query = new URLSearchParams(location.search);
let listener, timer;
let waiting = null; // writes that wait for the page's own step back to arrive

export const get = (name) => query.get(name) ?? "";
export const list = (name) => get(name).split(",").filter(Boolean);

/** The query string with some values changed. An empty one is removed. */
export function changed(changes = {}) {
  const copy = new URLSearchParams(query);
  for (const [name, value] of Object.entries(changes)) {
    if (String(value ?? "")) copy.set(name, value);
    else copy.delete(name);
  }
  return `?${copy}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** The part that decides the samples, which is all that the server is told. */
export const ofGrid = () => changed(CLOSED);
export const link = () => new URL(changed(), location.href).href;

function write(action) {
  clearTimeout(timer);
  if (waiting) waiting.push(action);
  else action();
}

function move(changes, record) {
  const [under, target] = [ofGrid(), changed(changes)];
  query = new URLSearchParams(target);
  write(() => record(target, under));
  listener?.(false);
}

/** A change that Back undoes. */
export function go(changes) {
  if (changed(changes) !== changed()) move(changes, (target, under) => history.pushState({ under }, "", target));
}

/** A change that is part of the last one. */
export const amend = (changes) => move(changes, (target) => history.replaceState(history.state, "", target));

/** As `amend`, for a stream of changes that the page shows already. */
export function note(changes) {
  query = new URLSearchParams(changed(changes));
  clearTimeout(timer);
  timer = setTimeout(() => write(() => history.replaceState(history.state, "", changed())), WRITE_AFTER);
}

/** Closing is a step back, unless the grid has moved meanwhile. */
export function closeSample() {
  move(CLOSED, (target) => {
    if (history.state?.under !== target) return history.replaceState(history.state, "", target);
    waiting = [];
    history.back();
  });
}

/** Calls `onChange` after each change, with true if Back or Forward made it. */
export function follow(onChange) {
  if (get("sample") && !history.state) {
    history.replaceState({}, "", ofGrid()); // so that Back closes a sample that a link opened
    history.pushState({ under: ofGrid() }, "", changed());
  }
  listener = onChange;
  addEventListener("popstate", () => {
    const own = waiting;
    waiting = null;
    if (own) return own.forEach(write);
    clearTimeout(timer);
    query = new URLSearchParams(location.search);
    listener(true);
  });
}
