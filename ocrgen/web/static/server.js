// Asking the server.

export async function ask(path, query = "") {
  const response = await fetch(`api/${path}${query}`).catch(() => {
    throw new Error("the server does not answer; start `ocrgen serve` again");
  });
  if (response.status >= 500) throw new Error("the server failed; its terminal shows why");
  const answer = await response.json();
  if (answer.error || !response.ok) throw new Error(answer.error ?? "the address names nothing that the server has");
  return answer;
}

/** Calls `onChange` when the files change, or the server goes or comes back. */
export function watch({ name, revision, pause }, onChange) {
  const look = async () => {
    const about = document.hidden ? { name, revision } : await ask("about").catch(() => ({ name }));
    if (about.name !== name) return location.replace("./"); // it was started again, on something else
    const now = about.revision;
    if (now !== revision) onChange();
    revision = now;
    setTimeout(look, 1000 * (now ? pause : 2));
  };
  setTimeout(look, 1000 * pause);
}
