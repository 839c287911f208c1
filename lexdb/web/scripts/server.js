// Post the form as it would be posted without a script. Only the latest question gets an answer.

const UNREACHABLE = "The server did not answer. Your draft is safe here, so try again.";
let latest = new AbortController();

export function cancel() {
  latest.abort();
}

/** Resolve to the page that the server sent, or to null if the question was cancelled. */
export async function post(form, fields) {
  cancel();
  const { signal } = (latest = new AbortController());
  const body = new URLSearchParams([...fields, ["panel", "1"]]);
  const reply = await fetch(form.action, { method: "POST", body, signal }).catch(() => null);
  const html = await reply?.text().catch(() => null);
  if (signal.aborted) return null;
  if (!html) throw new Error(UNREACHABLE);
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.getElementById("panel")) return page;
  throw new Error(`The server refused (${reply.status}). Your draft is safe here.`);
}
