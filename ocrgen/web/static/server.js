// Asking the server.

export async function ask(path, query = "") {
  const response = await fetch(`api/${path}${query}`).catch(() => {
    throw new Error("the server does not answer; start `ocrgen serve` again");
  });
  if (response.status >= 500) throw new Error("the server failed; its terminal shows why");
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Calls `onChange` when the files change, or the server goes or comes back. */
export function watch({ revision, pause }, onChange) {
  const look = async () => {
    const now = document.hidden ? revision : await ask("about").then((about) => about.revision, () => null);
    if (now !== revision) onChange();
    revision = now;
    setTimeout(look, 1000 * (now ? pause : 2));
  };
  setTimeout(look, 1000 * pause);
}
