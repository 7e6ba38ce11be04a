// The page's whole state is its address, so any view can be shared.

export const get = (name) => new URLSearchParams(location.search).get(name) ?? "";
export const list = (name) => get(name).split(",").filter(Boolean);

/** The query string with some values changed. An empty one is removed. */
export function changed(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (String(value ?? "")) query.set(name, value);
    else query.delete(name);
  }
  return `?${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

export const set = (changes) => history.replaceState(null, "", changed(changes));

export async function ask(path, query = "") {
  const response = await fetch(`api/${path}${query}`).catch(() => {
    throw new Error("the server does not answer; start `ocrgen serve` again");
  });
  if (response.status >= 500) throw new Error("the server failed; its terminal shows why");
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}
